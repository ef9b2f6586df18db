pub mod claw;
pub mod encode;
pub mod program;
pub mod reference;
