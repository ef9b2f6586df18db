//! Gathers animations into a sheet of frames and the script that plays them.

use std::path::Path;
use std::{fs, io};

use glam::Vec2;

use super::{Pen, Pose};
use crate::palette;
use crate::tools::canvas::{Canvas, save_sheet};

/// A pose and its cue: its time, event and sound as the script spells them, such as `50ms event 1 sound swish`.
pub type Step = (Pose, &'static str);

pub struct AnimationSet {
    name: &'static str,
    /// The width and height of a frame.
    cell: [i32; 2],
    /// 1 for right and -1 for left.
    facing: f32,
    draw: fn(&mut Pen, &Pose),
    poses: Vec<Pose>,
    script: String,
}

impl AnimationSet {
    pub fn new(name: &'static str, cell: [i32; 2], draw: fn(&mut Pen, &Pose)) -> Self {
        Self { name, cell, facing: 1.0, draw, poses: Vec::new(), script: String::new() }
    }

    pub fn facing_left(self) -> Self {
        Self { facing: -1.0, ..self }
    }

    /// Adds an animation that loops.
    pub fn repeat(&mut self, name: &str, steps: impl IntoIterator<Item = Step>) {
        self.add(name, steps, "");
    }

    /// Adds an animation that stops on its last frame.
    pub fn once(&mut self, name: &str, steps: impl IntoIterator<Item = Step>) {
        self.add(name, steps, " stop");
    }

    fn add(&mut self, name: &str, steps: impl IntoIterator<Item = Step>, ending: &str) {
        let steps: Vec<_> =
            steps.into_iter().map(|(pose, cue)| format!("{} {cue}", self.frame(pose))).collect();
        self.script += &format!("{name}: {}{ending}\n", steps.join(", "));
    }

    /// A pose's frame, counted from 1. Animations that pass through the same pose share its frame.
    fn frame(&mut self, pose: Pose) -> usize {
        if let Some(index) = self.poses.iter().position(|&other| other == pose) {
            return index + 1;
        }
        self.poses.push(pose);
        self.poses.len()
    }

    fn picture(&self, pose: &Pose) -> Canvas {
        let mut canvas = Canvas::new(self.cell[0], self.cell[1]);
        let mut pen = Pen::new(&mut canvas, self.facing);
        if let Some(smear) = pose.smear {
            smear.draw(&mut pen);
        }
        (self.draw)(&mut pen.at(Vec2::ZERO, pose.spin), pose);
        canvas
    }

    pub fn save(&self, folder: &Path) -> io::Result<()> {
        let frames: Vec<_> = self.poses.iter().map(|pose| self.picture(pose)).collect();
        save_sheet(folder, self.name, &frames, 8, &palette::shared())?;
        fs::create_dir_all(folder.join("animations"))?;
        fs::write(folder.join(format!("animations/{}.txt", self.name)), &self.script)
    }
}
