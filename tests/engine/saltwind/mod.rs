//! Saltwind, and making and modding games like it.
