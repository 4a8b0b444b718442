//! A finished chart, and saving it as PNG or SVG.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use plotters::prelude::{IntoDrawingArea, SVGBackend};
use tiny_skia::Pixmap;

use super::backend::Raster;
use super::board::BoardPlot;
use super::heat_table::HeatTable;
use super::style::{PAPER, rgb};
use super::{Backend, Drawn, Panels};
use crate::files::output::OutputFile;
use crate::files::text::shown;

/// A finished picture, ready to be saved.
#[derive(Clone, Debug)]
pub struct Chart(ChartKind);

#[derive(Clone, Debug)]
enum ChartKind {
    Panels(Panels),
    Board(BoardPlot),
    HeatTable(HeatTable),
}

#[derive(Clone, Copy)]
pub(crate) enum Picture {
    Png,
    Svg,
}

impl Picture {
    pub fn of(path: &Path) -> io::Result<Self> {
        match path.extension().unwrap_or_default() {
            ending if ending.eq_ignore_ascii_case("png") => Ok(Self::Png),
            ending if ending.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            _ => Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                format!("{} must end in .png or .svg", shown(path)),
            )),
        }
    }
}

impl Chart {
    /// Saves the chart as a `.png` or an `.svg`, as the path's name says.
    /// A PNG has only the letters of DejaVu Sans, and draws others as boxes.
    ///
    /// # Errors
    ///
    /// For any other extension, or if the file cannot be written. An
    /// existing file is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let (file, _) = self.draft(path.as_ref())?;
        file.commit()
    }

    /// Writes the whole file as a draft, for the caller to commit. Also returns
    /// the letters that the picture lacks.
    pub(crate) fn draft(
        &self,
        path: &Path,
    ) -> io::Result<(OutputFile, BTreeSet<char>)> {
        let (bytes, missing) = match Picture::of(path)? {
            Picture::Png => self.png()?,
            Picture::Svg => (self.svg()?, BTreeSet::new()),
        };
        let mut file = OutputFile::create(path)?;
        file.write_all(&bytes)?;
        file.flush()?;
        Ok((file, missing))
    }

    pub(crate) fn of_panels(panels: Panels) -> Self {
        Self(ChartKind::Panels(panels))
    }

    pub(crate) fn of_board(board: BoardPlot) -> Self {
        Self(ChartKind::Board(board))
    }

    pub(crate) fn of_table(table: HeatTable) -> Self {
        Self(ChartKind::HeatTable(table))
    }

    fn size(&self) -> (u32, u32) {
        let (width, height) = match &self.0 {
            ChartKind::Panels(panels) => panels.size(),
            ChartKind::Board(board) => board.size(),
            ChartKind::HeatTable(table) => table.size(),
        };
        (width as u32, height as u32)
    }

    fn draw(&self, backend: Backend) -> Drawn {
        let area = backend.into_drawing_area();
        area.fill(&rgb(PAPER))?;
        match &self.0 {
            ChartKind::Panels(panels) => panels.draw(&area)?,
            ChartKind::Board(board) => board.draw(&area)?,
            ChartKind::HeatTable(table) => table.draw(&area)?,
        }
        area.present()
    }

    /// The bytes of an SVG, whose text stays text.
    fn svg(&self) -> io::Result<Vec<u8>> {
        let mut text = String::new();
        let backend = SVGBackend::with_string(&mut text, self.size());
        self.draw(Backend::Svg(backend)).map_err(io::Error::other)?;
        Ok(text.into_bytes())
    }

    /// The bytes of a PNG, and the letters that its font lacks.
    fn png(&self) -> io::Result<(Vec<u8>, BTreeSet<char>)> {
        let (width, height) = self.size();
        let pixmap = Pixmap::new(width, height)
            .ok_or_else(|| io::Error::other("the picture is too large"))?;
        let mut raster = Raster { pixmap, missing: BTreeSet::new() };
        self.draw(Backend::Png(&mut raster)).map_err(io::Error::other)?;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Balanced);
        // Flat colours and repeated letters compress best as they are.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        let (pixels, _) = raster.pixmap.data().as_chunks::<4>();
        for row in pixels.chunks(width as usize) {
            let opaque = row.iter().map(|&[r, g, b, _]| [r, g, b]);
            stream.write_all(Vec::from_iter(opaque).as_flattened())?;
        }
        stream.finish()?;
        writer.finish()?;
        Ok((bytes, raster.missing))
    }
}
