//! An order for strokes in which a plotter's pen travels little between them.

use crate::grid::Size;
use crate::picture::Polyline;

/// Each line's number, and whether it is drawn backwards. The pen always goes on to the nearest end
/// of a line that is left.
pub(super) fn route(lines: &[&Polyline], page: Size) -> Vec<(usize, bool)> {
    let end = |(number, is_last): (usize, bool)| {
        lines[number][if is_last { lines[number].len() - 1 } else { 0 }]
    };
    // The ends are sorted into squares that hold about two each.
    let side = (page.area() as f32 / lines.len().max(1) as f32).sqrt();
    let [columns, rows] =
        [page.width, page.height].map(|length| (length as f32 / side) as usize + 1);
    let square_of = |[x, y]: [f32; 2]| {
        (((x / side) as usize).min(columns - 1), ((y / side) as usize).min(rows - 1))
    };
    let mut squares = vec![Vec::new(); columns * rows];
    for which in (0..lines.len()).flat_map(|number| [(number, false), (number, true)]) {
        let (column, row) = square_of(end(which));
        squares[row * columns + column].push(which);
    }

    let mut order = Vec::with_capacity(lines.len());
    let mut pen = [0.0; 2];
    while order.len() < lines.len() {
        let distance = |which| (end(which)[0] - pen[0]).powi(2) + (end(which)[1] - pen[1]).powi(2);
        let (column, row) = square_of(pen);
        let nearest_within = |reach: usize| {
            let across = column.saturating_sub(reach)..(column + reach + 1).min(columns);
            let near = (row.saturating_sub(reach)..(row + reach + 1).min(rows))
                .flat_map(|row| &squares[row * columns..][across.clone()]);
            let nearest = near
                .flatten()
                .copied()
                .min_by(|&one, &other| distance(one).total_cmp(&distance(other)));
            nearest.filter(|&which| {
                distance(which) <= (reach as f32 * side).powi(2) || reach > columns + rows
            })
        };
        let Some((number, is_backwards)) = (0..32).find_map(|power| nearest_within(1 << power))
        else {
            break;
        };
        for (column, row) in [false, true].map(|is_last| square_of(end((number, is_last)))) {
            squares[row * columns + column].retain(|which| which.0 != number);
        }
        pen = end((number, !is_backwards));
        order.push((number, is_backwards));
    }
    order
}
