//! What the tests share: the program in a sandbox, encoders for test files, and a reference renderer.

#[path = "../../../src/formats/picture/tests/write.rs"]
pub mod art;
pub mod claw;
pub mod encode;
pub mod golden;
pub mod program;
pub mod reference;
