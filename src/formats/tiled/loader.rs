//! Reads a map and the tile sets and templates that it refers to, each of them once.

use std::collections::BTreeMap;

use glam::{BVec2, IVec2, Vec2};

#[cfg(feature = "games")]
use super::budget::MAX_CELLS;
use super::budget::MapBudget;
use super::error::{Result, TiledError, within};
use super::gid::FirstGid;
use super::layer::{LayerContent, LayerName, LayerStyle, TiledLayer};
use super::map::{MAX_TILE_SIDE_PX, Orientation, Stagger, TiledMap};
use super::node::Node;
use super::object::TiledObject;
use super::paths::{MAP_FILE, ReadFile, resolve};
use super::remarks::Remarks;
use super::tileset::{Image, Tileset};
use super::{cells, json, xml};
use crate::base::Rgb;
use crate::formats::{FormatError, check_limit, text};

const MAX_LAYERS: u64 = 1000;
/// Each takes one of a frame's palettes.
const MAX_TINTED_LAYERS: usize = 64;

/// For a game, whose cells begin at 0, 0.
#[cfg(feature = "games")]
pub fn load(
    bytes: &[u8],
    orientation: Orientation,
    read_file: ReadFile,
    budget: &mut MapBudget,
    remarks: &mut Remarks,
) -> Result<TiledMap> {
    let mut map = load_as_saved(bytes, Some(orientation), read_file, budget, remarks)?;
    if map.is_infinite {
        map.fit_to_content();
    }
    check_limit("the number of tiles", map.size.as_u64vec2().element_product(), MAX_CELLS)?;
    Ok(map)
}

/// `needed` is given by the built-in genres, whose [properties are simpler](Node::simplify_properties).
pub fn load_as_saved(
    bytes: &[u8],
    needed: Option<Orientation>,
    read_file: ReadFile,
    budget: &mut MapBudget,
    remarks: &mut Remarks,
) -> Result<TiledMap> {
    let mut root = parse(bytes, "map", budget)?;
    let found = root.get("orientation").ok_or(TiledError::NotTiled("map"))?;
    if let Some(needed) = needed.map(Orientation::name).filter(|&needed| needed != found) {
        return Err(TiledError::WrongOrientation { found: found.into(), needed });
    }
    let orientation = Orientation::ALL.into_iter().find(|known| known.name() == found);
    let orientation =
        orientation.ok_or_else(|| FormatError::Unsupported(format!("a map that is {found}")))?;
    let tile_size = IVec2::from(root.pair(["tilewidth", "tileheight"])?);
    if tile_size.min_element() < 1 || tile_size.max_element() > MAX_TILE_SIDE_PX {
        return Err(TiledError::TileSize { max_px: MAX_TILE_SIDE_PX });
    }

    let mut loader = Loader::new(read_file, budget, remarks);
    loader.simplifies_properties = needed.is_some();
    loader.prepare(&mut root);
    loader.read_tilesets(&root)?;
    loader.read_layers(&mut root, &LayerStyle::default(), "")?;

    let render_order = root.get("renderorder").unwrap_or_default();
    let size = root.pair(["width", "height"])?.into();
    let side_px = if orientation == Orientation::Hexagonal { root.number("hexsidelength")? } else { None };
    Ok(TiledMap {
        orientation,
        stagger: Stagger {
            axis: usize::from(root.get("staggeraxis") != Some("x")),
            shifts_even: root.get("staggerindex") == Some("even"),
            side_px: side_px.unwrap_or(0),
        },
        is_infinite: root.flag("infinite").unwrap_or(false),
        size,
        stated_size: size,
        tile_size,
        reversed: BVec2::new(render_order.starts_with("left"), render_order.ends_with("up")),
        origin: IVec2::ZERO,
        parallax_origin: root.point(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
        background: root.color("backgroundcolor")?.map(|color| Rgb::BLACK.towards(color.rgb, color.alpha)),
        properties: root.properties(),
        tilesets: loader.tilesets,
        first_gids: loader.first_gids,
        layers: loader.layers,
        layer_names: loader.layer_names,
    })
}

/// `kind` is `map`, `tileset` or `template`.
fn parse(bytes: &[u8], kind: &'static str, budget: &mut MapBudget) -> Result<Node> {
    budget.spend_bytes(bytes.len())?;
    let text = text::decode_verbatim(bytes, None);
    let root = match text.trim_start().chars().next() {
        Some('<') => xml::parse(&text, budget)?,
        Some('{') => json::parse(&text, budget)?,
        _ => return Err(TiledError::NotTiled(kind)),
    };
    // JSON states its kind in `type`, or not at all.
    let found = root.get("type").unwrap_or(&root.name);
    if found == kind || found.is_empty() { Ok(root) } else { Err(TiledError::NotTiled(kind)) }
}

struct Loader<'a> {
    read_file: ReadFile<'a>,
    budget: &'a mut MapBudget,
    remarks: &'a mut Remarks,
    tilesets: Vec<Tileset>,
    first_gids: Vec<FirstGid>,
    /// The index of each tile set that has a file of its own.
    tilesets_by_path: BTreeMap<String, usize>,
    templates_by_path: BTreeMap<String, TiledObject>,
    layers: Vec<TiledLayer>,
    layer_names: Vec<LayerName>,
    tinted_layers: usize,
    simplifies_properties: bool,
}

impl<'a> Loader<'a> {
    fn new(read_file: ReadFile<'a>, budget: &'a mut MapBudget, remarks: &'a mut Remarks) -> Self {
        Self {
            read_file,
            budget,
            remarks,
            tilesets: Vec::new(),
            first_gids: Vec::new(),
            tilesets_by_path: BTreeMap::new(),
            templates_by_path: BTreeMap::new(),
            layers: Vec::new(),
            layer_names: Vec::new(),
            tinted_layers: 0,
            simplifies_properties: false,
        }
    }

    fn open(&mut self, path: &str, kind: &'static str) -> Result<Node> {
        let bytes =
            (self.read_file)(path).ok_or_else(|| TiledError::MissingFile { kind, path: path.into() })?;
        self.budget.spend_on_file()?;
        let mut root = parse(&bytes, kind, self.budget).map_err(within(path))?;
        self.prepare(&mut root);
        if !self.simplifies_properties {
            root.resolve_file_properties(path);
        }
        Ok(root)
    }

    fn prepare(&self, root: &mut Node) {
        if self.simplifies_properties {
            root.simplify_properties();
        }
    }

    fn read_tilesets(&mut self, map: &Node) -> Result<()> {
        for node in map.children("tileset") {
            let first_gid = self.read_first_gid(node, MAP_FILE)?;
            self.first_gids.push(first_gid);
        }
        self.first_gids.sort();
        Ok(())
    }

    fn read_first_gid(&mut self, node: &Node, referrer: &str) -> Result<FirstGid> {
        let tileset = self.read_tileset(node, referrer)?;
        Ok(FirstGid { gid: node.number("firstgid")?.unwrap_or(1), tileset })
    }

    /// Reads a tile set of the file `referrer`, there or in a file of its own, and returns its index.
    fn read_tileset(&mut self, node: &Node, referrer: &str) -> Result<usize> {
        let index = self.tilesets.len();
        let Some(source) = node.word("source") else {
            self.budget.spend_on_file()?;
            self.tilesets.push(Tileset::read(node, referrer)?);
            return Ok(index);
        };
        let path = resolve(referrer, source);
        if let Some(&known) = self.tilesets_by_path.get(&path) {
            return Ok(known);
        }
        let root = self.open(&path, "tileset")?;
        self.tilesets.push(Tileset::read(&root, &path).map_err(within(&path))?);
        self.tilesets_by_path.insert(path, index);
        Ok(index)
    }

    /// Adds the layers in a map or a group, back to front, and returns those that show when it does.
    fn read_layers(
        &mut self,
        parent: &mut Node,
        parent_style: &LayerStyle,
        prefix: &str,
    ) -> Result<Vec<usize>> {
        let mut shown_in_parent = Vec::new();
        for mut node in parent.children.extract_if(.., |child| is_layer(child)) {
            let name = node.word("name").unwrap_or_default().to_owned();
            let place = format!("layer `{name}`");
            let mut style = parent_style.of_child(&node).map_err(within(&place))?;
            if let Some(mode) = node.word("mode")
                && mode != "normal"
            {
                self.remarks.add(format!("{place}: its blend mode `{mode}` is not shown"));
            }

            self.budget.spend_bytes(prefix.len())?;
            let path = format!("{prefix}{name}");
            let first = self.layers.len();
            let is_group = node.name == "group";
            let shown = if is_group {
                self.read_layers(&mut node, &style, &format!("{path}/"))?
            } else {
                check_limit("the number of layers", first as u64 + 1, MAX_LAYERS)?;
                let Some(content) = self.read_content(&mut node).map_err(within(&place))? else {
                    self.remarks.add(format!("{place}: it names no picture's file, and is left out"));
                    continue;
                };
                self.count_tint(&mut style);
                let class = node.word("class").unwrap_or_default().into();
                self.layers.push(TiledLayer {
                    name: name.clone(),
                    class,
                    properties: node.properties(),
                    style,
                    content,
                });
                vec![first]
            };
            if node.flag("visible") != Some(false) {
                shown_in_parent.extend(&shown);
            }
            self.layer_names.push(LayerName {
                name,
                path,
                is_group,
                layers: first..self.layers.len(),
                shown,
            });
        }
        Ok(shown_in_parent)
    }

    /// Takes the tint away if there have been too many.
    fn count_tint(&mut self, style: &mut LayerStyle) {
        if style.tint().is_none() {
            return;
        }
        self.tinted_layers += 1;
        if self.tinted_layers > MAX_TINTED_LAYERS {
            self.remarks.add(format!("only the first {MAX_TINTED_LAYERS} tinted layers are shown tinted"));
            style.tint = Rgb::WHITE;
        }
    }

    /// `None` for an image layer without a picture.
    fn read_content(&mut self, layer: &mut Node) -> Result<Option<LayerContent>> {
        Ok(match layer.name.as_str() {
            "layer" => Some(LayerContent::Tiles(cells::read(layer, self.budget)?)),
            "imagelayer" => {
                let repeats = BVec2::new(
                    layer.flag("repeatx").unwrap_or(false),
                    layer.flag("repeaty").unwrap_or(false),
                );
                Image::read(layer, MAP_FILE)?.map(|image| LayerContent::Picture { image, repeats })
            }
            _ => Some(LayerContent::Objects(self.read_objects(layer)?)),
        })
    }

    fn read_objects(&mut self, layer: &Node) -> Result<Vec<TiledObject>> {
        let mut objects = Vec::new();
        for node in layer.children("object") {
            let id = node.word("id").unwrap_or("0");
            objects.push(self.read_object(node).map_err(within(format_args!("object {id}")))?);
        }
        Ok(objects)
    }

    /// Its class and properties are its own, or else its template's, or else its tile's.
    fn read_object(&mut self, node: &Node) -> Result<TiledObject> {
        self.budget.spend_on_object()?;
        let mut object = match node.word("template") {
            Some(path) => self.copy_of_template(&resolve(MAP_FILE, path))?,
            None => TiledObject::default(),
        };
        object.overlay(node, &self.first_gids)?;

        if let Some(id) = object.tile
            && let Some(tile) = self.tilesets[id.tileset].tiles.get(&id.number)
        {
            self.budget.spend_on_copy(&tile.properties)?;
            self.budget.spend_bytes(tile.class.len())?;
            object.inherit(&tile.class, &tile.properties);
        }
        Ok(object)
    }

    fn copy_of_template(&mut self, path: &str) -> Result<TiledObject> {
        if !self.templates_by_path.contains_key(path) {
            let root = self.open(path, "template")?;
            let template = self.read_template(&root, path).map_err(within(path))?;
            self.templates_by_path.insert(path.into(), template);
        }
        let template = &self.templates_by_path[path];
        self.budget.spend_on_copy(&template.properties)?;
        self.budget.spend_bytes(template.name.len() + template.class.len() + template.shape.heap_bytes())?;
        Ok(template.clone())
    }

    /// A template has its own gids, for the one tile set that it may name.
    fn read_template(&mut self, root: &Node, path: &str) -> Result<TiledObject> {
        let node = root.child("object").ok_or(TiledError::EmptyTemplate)?;
        if node.word("template").is_some() {
            return Err(TiledError::NestedTemplate);
        }
        let first_gid =
            root.child("tileset").map(|tileset| self.read_first_gid(tileset, path)).transpose()?;
        let mut object = TiledObject::default();
        object.overlay(node, first_gid.as_slice())?;
        Ok(object)
    }
}

fn is_layer(node: &Node) -> bool {
    matches!(node.name.as_str(), "layer" | "objectgroup" | "imagelayer" | "group")
}
