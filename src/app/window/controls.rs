//! Gathers actions from every device between ticks.

use crate::game::Actions;

#[derive(Clone, Copy)]
pub enum Device {
    Keyboard,
    Pads,
}

#[derive(Default)]
pub struct Controls {
    held: [Actions; 2],
    /// Pressed since a tick last saw them, however briefly.
    fresh: Actions,
    last_tick: Actions,
}

impl Controls {
    /// Everything that a device now holds.
    pub fn set(&mut self, device: Device, held: Actions) {
        self.fresh |= held.without(self.held[0] | self.held[1]);
        self.held[device as usize] = held;
    }

    /// The actions for one tick. A press that is shorter than a tick is not lost, and nor is one that
    /// follows a release within a tick: that shows as a tick released, and then one held.
    pub fn take(&mut self) -> Actions {
        let pressed_again = self.fresh.shared_with(self.last_tick);
        self.last_tick = (self.held[0] | self.held[1] | self.fresh).without(pressed_again);
        self.fresh = pressed_again;
        self.last_tick
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Action;

    const JUMP: Actions = Actions::of(&[Action::Jump]);

    fn ticks<const N: usize>(controls: &mut Controls) -> [bool; N] {
        std::array::from_fn(|_| controls.take() == JUMP)
    }

    #[test]
    fn a_press_shorter_than_a_tick_lasts_one() {
        let mut controls = Controls::default();
        controls.set(Device::Keyboard, JUMP);
        controls.set(Device::Keyboard, Actions::NONE);
        assert_eq!(ticks(&mut controls), [true, false]);
    }

    #[test]
    fn a_second_press_within_a_tick_is_a_press() {
        let mut controls = Controls::default();
        controls.set(Device::Pads, JUMP);
        assert_eq!(ticks(&mut controls), [true]);
        controls.set(Device::Pads, Actions::NONE);
        controls.set(Device::Pads, JUMP);
        assert_eq!(ticks(&mut controls), [false, true, true]);
    }
}
