//! The record that every logic, and the hero, works on.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Animator;
use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, LevelAssets, Placement};
use crate::platformer::units::{Fine, or_default};

/// Unique within a world, and rising in order of creation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(pub u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Object {
    pub id: ObjectId,
    /// The logic's name, or the default if the level did not place it.
    pub name: Key,
    pub position: Fine,
    /// Where it was a tick ago, which drawing starts from.
    pub previous: Fine,
    /// In px/s.
    pub velocity: IVec2,
    pub z: i32,
    pub wake: Wake,
    #[serde(rename = "figure")]
    pub sprite: ObjectSprite,
    pub animator: Animator,
    /// What the terrain stops.
    pub body: Rect,
    /// What strikes can meet.
    pub hit_box: Option<Rect>,
    /// The platform that it stands on.
    pub riding: Option<ObjectId>,
    pub handling: Handling,
    /// The last attacks that hit it, each of which may do so only once.
    pub last_hits: [u32; 2],
    /// The level has made it a picture: it hurts nobody, bears nobody and cannot be taken.
    pub is_intangible: bool,
    /// No strike reaches it.
    pub is_safe: bool,
    /// It is removed at the end of the tick.
    pub gone: bool,
}

/// What the hero can do with an object at close quarters.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Handling {
    pub punchable: bool,
    /// Where it is held, if it can be lifted.
    pub carried_at: Option<IVec2>,
}

/// How an object is drawn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ObjectSprite {
    pub images: Key,
    pub frame: i32,
    pub offset: IVec2,
    pub mirrored: bool,
    pub inverted: bool,
    pub hidden: bool,
    pub blinks: bool,
    /// An image set that is cycled over it.
    pub glitter: Option<Key>,
    /// The level clock at which a hit stops lighting it up.
    pub lit_until: u32,
    /// Ticks spent flying to the score. Where that is depends on the view, so only drawing knows.
    pub flight: u32,
    pub tint: Option<Key>,
    /// From 0, solid, to 255.
    pub fade: u8,
    /// An image set that is added around it as light.
    pub glow: Option<Key>,
    /// It is drawn over the HUD, this far from the middle of the view's top edge.
    pub pinned_at: Option<IVec2>,
    /// It is drawn as a chain of its picture, from here to its position.
    pub chained_to: Option<Fine>,
}

impl Object {
    /// An object that shows its set's first frame.
    pub fn new(images: Key, position: IVec2, z: i32, assets: &LevelAssets) -> Self {
        let frame = assets.images(images).map_or(0, |set| set.first());
        Self {
            id: ObjectId::default(),
            name: Key::default(),
            position: Fine::from_px(position),
            previous: Fine::from_px(position),
            velocity: IVec2::ZERO,
            z,
            wake: Wake::Near,
            sprite: ObjectSprite { images, frame, ..ObjectSprite::default() },
            animator: Animator::default(),
            body: Rect::default(),
            hit_box: None,
            riding: None,
            handling: Handling::default(),
            last_hits: [0; 2],
            is_intangible: false,
            is_safe: false,
            gone: false,
        }
    }

    /// An object with the picture, position and flags that a level gives it.
    pub fn placed(placed: &Placement, default_z: i32, wake: Wake, assets: &LevelAssets) -> Self {
        let mut object =
            Self::new(Key::of(&placed.image_set), placed.position, or_default(placed.z, default_z), assets);
        object.name = Key::of(&placed.logic);

        let has_draw_flag = |flag| placed.draw_flags & flag != 0;
        let sprite = &mut object.sprite;
        if assets.frame(sprite.images, placed.frame).is_some() {
            sprite.frame = placed.frame;
        }
        sprite.hidden = has_draw_flag(Placement::HIDDEN);
        sprite.blinks = has_draw_flag(Placement::FLASHING);
        sprite.mirrored = has_draw_flag(Placement::MIRRORED);
        sprite.inverted = has_draw_flag(Placement::INVERTED);

        let has_dynamic_flag = |flag| placed.dynamic_flags & flag != 0;
        object.is_intangible = has_dynamic_flag(Placement::NO_HIT);
        object.is_safe = object.is_intangible || has_dynamic_flag(Placement::SAFE);
        object.wake = if has_dynamic_flag(Placement::ALWAYS_ACTIVE) { Wake::Always } else { wake };
        object
    }

    /// One that is never drawn, whatever picture the editor showed for it.
    pub fn invisible(placed: &Placement, wake: Wake, assets: &LevelAssets) -> Self {
        let mut object = Self::placed(placed, 0, wake, assets);
        object.sprite.hidden = true;
        object
    }

    pub fn px(&self) -> IVec2 {
        self.position.px()
    }

    /// Moves it at once, with nothing drawn in between.
    pub fn place(&mut self, px: IVec2) {
        self.position = Fine::from_px(px);
        self.previous = self.position;
        self.riding = None;
    }

    /// An offset given for the art as drawn, turned the way that the object faces.
    pub fn oriented(&self, offset: IVec2) -> IVec2 {
        if self.sprite.mirrored { offset.with_x(-offset.x) } else { offset }
    }

    /// One of its boxes, in the level's coordinates.
    pub fn area(&self, own_box: Rect) -> Rect {
        let turned = if self.sprite.mirrored { own_box.mirrored() } else { own_box };
        turned.moved(self.px())
    }

    pub fn body_area(&self) -> Rect {
        self.area(self.body)
    }

    pub fn picture_area(&self, assets: &LevelAssets) -> Rect {
        self.area(self.picture_box(assets))
    }

    /// The box of the frame on show, from its position.
    pub fn picture_box(&self, assets: &LevelAssets) -> Rect {
        assets.frame(self.sprite.images, self.sprite.frame).map(|frame| frame.bounds()).unwrap_or_default()
    }

    /// The middle of the bottom of its body.
    pub fn feet(&self) -> IVec2 {
        self.px() + IVec2::new(0, self.body.bottom)
    }

    /// Starts an animation from its beginning.
    pub fn play(&mut self, animation: Key) {
        self.animator = Animator::new(animation);
    }

    /// Starts an animation unless it is the one playing.
    pub fn keep_playing(&mut self, animation: Key) {
        if self.animator.key() != animation {
            self.play(animation);
        }
    }

    /// Stops animating, and shows one frame.
    pub fn hold_frame(&mut self, frame: i32) {
        self.animator = Animator::default();
        self.sprite.frame = frame;
        self.sprite.offset = IVec2::ZERO;
    }
}
