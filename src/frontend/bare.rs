//! The host of one game that has no files and no menus of the engine's but the studio.

use std::convert::Infallible;

use super::page::Page;
use super::screens::Context;
use super::{Frontend, Host};
use crate::base::BoxError;
use crate::game::Game;
use crate::input::{Action, Actions, Press};
use crate::runtime::{Devices, Session};

pub struct BareHost<G: Game>(pub Session<G>);

impl<G: Game> Host for BareHost<G> {
    type Game = G;
    type Command = Infallible;

    fn session(&self) -> &Session<G> {
        &self.0
    }

    fn session_mut(&mut self) -> &mut Session<G> {
        &mut self.0
    }

    fn page(&self, screen: &Infallible, _: &Context) -> Page<Infallible> {
        match *screen {}
    }

    fn execute(_: &mut Frontend<Self>, command: Infallible, _: &mut Devices) -> Result<(), BoxError> {
        match command {}
    }

    /// A pad has no F2 and here no pause menu, so it opens the studio with a button that the game cannot read.
    fn handle_press(frontend: &mut Frontend<Self>, press: Press, actions: Actions) {
        if matches!(press, Press::Button(_)) && actions == Action::Lift {
            frontend.open_studio();
        }
    }
}
