use super::Size;

/// One of the eight ways to lay a rectangle down: mirror it on either axis, then perhaps transpose it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    source: Size,
    mirror_columns: bool,
    mirror_rows: bool,
    transpose: bool,
}

impl Symmetry {
    /// The symmetries that leave a board no wider than high, the identity first if it is one of them.
    pub fn upright(source: Size) -> impl Iterator<Item = Self> {
        (0..8)
            .map(move |n| Self { source, mirror_columns: n & 1 != 0, mirror_rows: n & 2 != 0, transpose: n & 4 != 0 })
            .filter(|symmetry| symmetry.size().width() <= symmetry.size().height())
    }

    /// The size of the image.
    pub fn size(self) -> Size {
        if self.transpose { self.source.transposed() } else { self.source }
    }

    /// The image of `cell`.
    pub fn cell(self, cell: usize) -> usize {
        let size = self.source;
        let mirror = |wanted: bool, place: usize, side: usize| if wanted { side - 1 - place } else { place };
        let column = mirror(self.mirror_columns, size.column(cell), size.width());
        let row = mirror(self.mirror_rows, size.row(cell), size.height());
        if self.transpose { column * size.height() + row } else { row * size.width() + column }
    }
}
