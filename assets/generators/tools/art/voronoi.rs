//! Voronoi cells, for stones and cracks, in a pattern that repeats every `period` both ways.

use glam::{DVec2, ivec2};

pub struct Border {
    /// How far it is from the point that was asked about.
    pub distance: f64,
    /// The direction in which it lies.
    pub outward: DVec2,
}

/// The sites in one period and in the eight around it.
fn repeated(sites: &[DVec2], period: f64) -> impl Iterator<Item = DVec2> {
    let shifts = (0..9).map(move |at| ivec2(at % 3 - 1, at / 3 - 1).as_dvec2() * period);
    shifts.flat_map(|shift| sites.iter().map(move |&site| site + shift))
}

/// The nearest site's index in `sites`, and the position of its nearest repeat.
pub fn nearest_site(point: DVec2, sites: &[DVec2], period: f64) -> (usize, DVec2) {
    let (index, site) = repeated(sites, period)
        .enumerate()
        .min_by(|(_, one), (_, other)| one.distance(point).total_cmp(&other.distance(point)))
        .expect("a site");
    (index % sites.len(), site)
}

/// The nearest border of the cell that a point is in.
pub fn nearest_border(point: DVec2, sites: &[DVec2], period: f64) -> Border {
    let (_, own) = nearest_site(point, sites, period);
    let neighbours = repeated(sites, period).filter(|&other| other != own);
    let borders = neighbours.map(|other| {
        let outward = (other - own).normalize();
        Border { distance: (own.midpoint(other) - point).dot(outward), outward }
    });
    borders.min_by(|one, other| one.distance.total_cmp(&other.distance)).expect("a neighbour")
}
