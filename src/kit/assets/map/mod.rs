//! A Tiled map, to draw and to ask about.

mod art;
mod draw;
mod names;

use std::fmt;
use std::sync::Arc;

use art::StampImage;
use draw::LayerView;
use glam::{IVec2, UVec2, Vec2};
use names::LayerFinder;

use super::loading::Loading;
use crate::base::{BoxError, Rgb};
use crate::draw::DrawList;
use crate::formats::tiled;
use crate::formats::tiled::scene::{MapObject, MapScene, MapTile, Properties, SceneContent, SceneLayer};

/// A map from the Tiled editor. Positions are in pixels, as the editor shows them. A clone shares it.
///
/// ```
/// use palcade::glam::vec2;
/// use palcade::kit::{AssetSource, Assets};
///
/// let level = r#"<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
///   <objectgroup name="enemies">
///     <object id="1" type="bat" x="64" y="32">
///       <properties><property name="speed" type="float" value="1.5"/></properties>
///       <point/>
///     </object>
///   </objectgroup>
/// </map>"#;
/// let map = Assets::open(AssetSource::from_files([("level.tmx", level)]))?.map("level.tmx")?;
///
/// let bat = map.objects().find(|object| object.class == "bat").unwrap();
/// assert_eq!(bat.position, vec2(64.0, 32.0));
/// assert_eq!(bat.properties.float("speed"), Some(1.5));
/// # Ok::<(), palcade::kit::Error>(())
/// ```
#[derive(Clone)]
pub struct Map(Arc<Shared>);

struct Shared {
    path: String,
    scene: MapScene,
    /// By the stamps' numbers.
    images: Vec<StampImage>,
    finder: LayerFinder,
}

impl Map {
    pub(super) fn load(bytes: &[u8], cx: &mut Loading) -> Result<Self, BoxError> {
        let mut scene = art::read_scene(bytes, cx)?;
        for remark in &scene.remarks {
            cx.remark(remark);
        }
        let images = art::add_stamps(&scene.art, cx)?;
        let finder = LayerFinder::new(cx.path, std::mem::take(&mut scene.layer_names), cx.notices.clone());
        Ok(Self(Arc::new(Shared { path: cx.path.into(), scene, images, finder })))
    }

    /// Draws its visible layers, back to front, and sets any background colour that it has.
    ///
    /// It obeys the list's camera, clip and raster. `ticks` is the clock of its animated tiles.
    pub fn draw(&self, out: &mut DrawList, ticks: u32) {
        if let Some(color) = self.background() {
            out.set_background(color);
        }
        for layer in self.layers().filter(|layer| layer.is_visible()) {
            layer.draw(out, ticks);
        }
    }

    /// Draws a layer, or a group with its visible layers, even if it is hidden itself.
    ///
    /// `name` is its own, or its whole path such as `back/ground`. If that fits none or several, the developer
    /// is told.
    pub fn draw_layer(&self, name: &str, out: &mut DrawList, ticks: u32) {
        self.draw_objects(name, out, ticks, |_| true);
    }

    /// As [`Self::draw_layer`], with only the tile objects that `is_shown` chooses, such as the keys that have
    /// not been taken.
    pub fn draw_objects(
        &self,
        layer: &str,
        out: &mut DrawList,
        ticks: u32,
        is_shown: impl Fn(&MapObject) -> bool,
    ) {
        if let Some(named) = self.0.finder.expected(layer) {
            for &place in &named.shown {
                self.layer_at(place).draw_choosing(out, ticks, &is_shown);
            }
        }
    }

    /// The tile that a layer has at a point, or the front one of a group, hidden or not. The name is as for
    /// [`Self::draw_layer`].
    pub fn tile_at(&self, layer: &str, point: Vec2) -> Option<&MapTile> {
        let places = self.0.finder.expected(layer)?.layers.clone();
        places.rev().find_map(|place| self.layer_at(place).tile_at(point))
    }

    /// The objects of all its layers, hidden ones too, in the order of the file.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers().flat_map(MapLayer::objects)
    }

    /// The first object of this name.
    pub fn object(&self, name: &str) -> Option<&MapObject> {
        self.objects().find(|object| object.name == name)
    }

    /// Back to front. A group is no layer, but what it does to its layers is applied to them.
    pub fn layers(&self) -> impl Iterator<Item = MapLayer<'_>> {
        self.0.scene.layers.iter().map(|layer| MapLayer { map: &self.0, layer })
    }

    /// The layer of this name, or of this whole path such as `back/ground`. If there are several, it is the
    /// first, and the developer is told.
    pub fn layer(&self, name: &str) -> Option<MapLayer<'_>> {
        self.0.finder.layer(name).map(|place| self.layer_at(place))
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.0.scene.bounds.size().as_uvec2()
    }

    /// Its top left corner, which is zero unless the map is infinite.
    pub fn corner(&self) -> IVec2 {
        self.0.scene.bounds.min()
    }

    /// How many columns and rows it has.
    pub fn size_in_cells(&self) -> UVec2 {
        self.0.scene.cells.size().as_uvec2()
    }

    /// Width and height of a cell, in pixels.
    pub fn tile_size(&self) -> UVec2 {
        self.0.scene.tile_size.as_uvec2()
    }

    /// The column and row that a point is in, even outside the map.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.0.scene.grid.cell_at(point)
    }

    /// The colour that the editor shows behind it, if one is set.
    pub fn background(&self) -> Option<Rgb> {
        self.0.scene.background
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.0.scene.properties
    }

    /// The path among the assets of a file that a property names. Tiled saves it from the map's own folder.
    pub fn path_to(&self, file: &str) -> String {
        tiled::resolve(&self.0.path, file)
    }

    fn layer_at(&self, place: usize) -> MapLayer<'_> {
        MapLayer { map: &self.0, layer: &self.0.scene.layers[place] }
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Map").field(&self.0.path).finish()
    }
}

/// A layer of a [`Map`]: tiles, objects or a picture.
#[derive(Clone, Copy)]
pub struct MapLayer<'a> {
    map: &'a Shared,
    layer: &'a SceneLayer,
}

impl<'a> MapLayer<'a> {
    /// Draws it, even if it is hidden, with its offset, parallax, opacity and tint. Of objects, only tiles
    /// are drawn. `ticks` is the clock of its animated tiles.
    pub fn draw(self, out: &mut DrawList, ticks: u32) {
        self.draw_choosing(out, ticks, |_| true);
    }

    fn draw_choosing(self, out: &mut DrawList, ticks: u32, is_shown: impl Fn(&MapObject) -> bool) {
        if self.layer.opacity > 0 {
            LayerView::new(&self.map.scene, &self.map.images, self.layer, ticks, out).draw(out, is_shown);
        }
    }

    /// The tile whose cell has a point. The layer's offset counts, and its parallax does not.
    pub fn tile_at(self, point: Vec2) -> Option<&'a MapTile> {
        self.tile(self.map.scene.grid.cell_at(point - self.layer.offset.as_vec2()))
    }

    /// The tile in a column and row. An empty cell has none, and nor has one outside the map.
    pub fn tile(self, cell: IVec2) -> Option<&'a MapTile> {
        let SceneContent::Cells(cells) = &self.layer.content else { return None };
        Some(&self.map.scene.tile(cells, cell)?.tile)
    }

    /// In the order of the file. Only an object layer has any.
    pub fn objects(self) -> &'a [MapObject] {
        match &self.layer.content {
            SceneContent::Objects { objects, .. } => objects,
            _ => &[],
        }
    }

    /// Without those of its groups.
    pub fn name(self) -> &'a str {
        &self.layer.name
    }

    /// It may be empty.
    pub fn class(self) -> &'a str {
        &self.layer.class
    }

    /// Whether the editor shows it.
    pub fn is_visible(self) -> bool {
        self.layer.is_visible
    }

    /// Its custom properties.
    pub fn properties(self) -> &'a Properties {
        &self.layer.properties
    }
}

impl fmt::Debug for MapLayer<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("MapLayer").field(&self.name()).finish()
    }
}
