//! A place's map from Tiled. Its pictures are drawn as Tiled shows them, and its cells say only where one can walk.

use glam::IVec2;

use super::art::Sheets;
use super::legend::{Cell, CellPicture, FrameChoice, Legend, WrittenMap};
use super::linker::Linker;
use super::schema::Name;
use crate::formats::picture::sheet::SheetName;
use crate::formats::tiled::MapBudget;
use crate::formats::tiled::isometric::{self, GameSheet, IsoContext, IsoMap, TileRole};
use crate::rpg::content::{Decor, Id};
use crate::vfs::Vfs;

/// No sheet has this frame, so nothing is drawn for it.
const UNSEEN: FrameChoice = FrameChoice::Exactly(-1);

/// `name` is that of a file in `places/`.
pub fn read(
    name: &Name,
    legend: &Legend,
    cell_size: IVec2,
    budget: &mut MapBudget,
    linker: &mut Linker,
) -> WrittenMap {
    let files = linker.files;
    let path = format!("places/{}", name.get_ref().replace('\\', "/"));
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let references = MapReferences { files, folder, sheets: legend.sheets, cell_size };
    let parsed = files.load(&path, |bytes| isometric::parse(bytes, &references, budget));
    let Some(mut tiled) = linker.unless_mistaken(name, parsed) else { return WrittenMap::default() };
    linker.remark_on_file(&path, std::mem::take(&mut tiled.remarks));
    for picture in &mut tiled.art.pictures {
        picture.path = references.locate(&picture.path);
    }

    // The map's own pictures make one sheet, which is named after it.
    let own_sheet = Id::of(&path);
    let mut map = cells_of(&tiled, own_sheet, legend);
    map.marks = tiled.marks.into_iter().collect();
    map.decor = Some(Decor { sheet: own_sheet, art: tiled.art, layers: tiled.layers });
    map
}

/// The legend's tile for a picture says what footing it gives, and how much it covers.
fn cells_of(tiled: &IsoMap, own_sheet: Id, legend: &Legend) -> WrittenMap {
    let cells = vec![Cell::default(); tiled.size.element_product() as usize];
    let mut map = WrittenMap { size: tiled.size, cells, ..WrittenMap::default() };
    let sheets = tiled.sheets.iter().map(|name| Id::of(name));
    let sheets = Vec::from_iter(sheets.map(|sheet| (sheet, legend.tile_showing(sheet).unwrap_or_default())));

    for tile in tiled.layers.iter().flat_map(|layer| &layer.tiles) {
        let Some(index) = map.index_of(tile.cell) else { continue };
        let (sheet, model) =
            tile.sheet.map_or((own_sheet, Cell::default()), |number| sheets[usize::from(number)]);
        let picture = Some(CellPicture { sheet, frame: UNSEEN });
        let cell = &mut map.cells[index];
        match tile.role {
            TileRole::Ground => {
                *cell = Cell { ground: picture, footing: model.footing, is_crisp: model.is_crisp, ..*cell }
            }
            TileRole::Prop => *cell = Cell { prop: picture, footprint: model.footprint, ..*cell },
            TileRole::Scenery | TileRole::Underlay | TileRole::Overlay => {}
        }
    }
    map
}

/// The game's files, as a map in one of its folders sees them.
struct MapReferences<'a> {
    files: &'a Vfs,
    folder: &'a str,
    sheets: &'a Sheets,
    cell_size: IVec2,
}

impl MapReferences<'_> {
    /// A path that starts with a slash is from the game's root.
    fn locate(&self, path: &str) -> String {
        if path.starts_with('/') { path.into() } else { format!("{}/{path}", self.folder) }
    }
}

impl IsoContext for MapReferences<'_> {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.files.read(&self.locate(path)).ok()
    }

    /// A sheet is known by its name, so a map shows a mod's picture whatever its format and size.
    /// A picture that is kept with the map is the map's own, whatever it is called.
    fn sheet(&self, path: &str) -> Option<GameSheet> {
        let path = path.to_lowercase();
        if !path.contains("images/") && self.files.contains(&self.locate(&path)) {
            return None;
        }
        let (stem, _extension) = path.rsplit_once('.')?;
        let SheetName { name, cell } = SheetName::parse(stem.rsplit("images/").next()?);
        let file = self.sheets.get(Id::of(name))?;
        Some(GameSheet {
            name: name.into(),
            is_ground: name.starts_with("ground/"),
            path: format!("/{}", file.path),
            new_frame_size: (file.cell != cell).then(|| file.cell.unwrap_or(file.size)),
        })
    }

    fn cell_size(&self) -> IVec2 {
        self.cell_size
    }
}
