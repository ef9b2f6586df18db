//! What the tests share: the program in a sandbox, encoders for test files, and a reference renderer.

pub mod claw;
pub mod encode;
pub mod golden;
pub mod program;
pub mod reference;
