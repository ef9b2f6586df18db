//! The role-playing games.
