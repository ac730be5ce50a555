//! Borrows the system's fonts for scripts that egui's own lack.
//!
//! Searching reads many large files, so it is done on a thread, and only once a name or a
//! message needs a character that no loaded font has.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::{env, fs};

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{Context, FontData, FontDefinitions, FontFamily};
use skrifa::{FontRef, MetadataProvider};

/// However many scripts the chat tries, fonts take no more memory than this.
const MOST_BYTES: usize = 160 << 20;

#[derive(Resource)]
pub(crate) struct Fonts {
    asked: BTreeSet<char>,
    searcher: Sender<BTreeSet<char>>,
}

impl Fonts {
    pub(crate) fn new(context: Context) -> Self {
        let (searcher, requests) = channel::<BTreeSet<char>>();
        std::thread::spawn(move || {
            let mut search = Search::new(system_font_folders());
            while let Ok(mut wanted) = requests.recv() {
                wanted.extend(requests.try_iter().flatten());
                search.cover(wanted).into_iter().for_each(|font| context.add_font(font));
            }
        });
        Self { asked: BTreeSet::new(), searcher }
    }

    /// Sees to it that `text` can be shown, if any font on this machine can show it.
    pub(crate) fn need(&mut self, text: &str) {
        let new: BTreeSet<char> =
            text.chars().filter(|&c| !c.is_ascii() && self.asked.insert(c)).collect();
        if !new.is_empty() && self.searcher.send(new).is_err() {
            warn!("the search for fonts has stopped");
        }
    }
}

struct Search {
    folders: Vec<PathBuf>,
    /// Every character of the fonts that egui has.
    covered: BTreeSet<char>,
    bytes: usize,
}

impl Search {
    fn new(folders: Vec<PathBuf>) -> Self {
        Self { folders, covered: BTreeSet::new(), bytes: 0 }
    }

    /// The fonts to add so that `wanted` can be shown.
    fn cover(&mut self, mut wanted: BTreeSet<char>) -> Vec<FontInsert> {
        if self.covered.is_empty() {
            let own = FontDefinitions::default();
            let fonts =
                own.families[&FontFamily::Proportional].iter().map(|name| &own.font_data[name]);
            self.covered.extend(fonts.flat_map(|data| characters(&data.font)));
        }
        wanted.retain(|c| !self.covered.contains(c));
        let mut files = Vec::new();
        if !wanted.is_empty() {
            self.folders.iter().for_each(|folder| list_fonts(folder, 5, &mut files));
        }
        files.sort_by_cached_key(|path| preference(path));

        let mut found = Vec::new();
        for path in files {
            if wanted.is_empty() {
                break;
            }
            let Ok(bytes) = fs::read(&path) else { continue };
            if self.bytes + bytes.len() <= MOST_BYTES && draws_any(&bytes, &wanted) {
                self.bytes += bytes.len();
                self.covered.extend(characters(&bytes));
                wanted.retain(|c| !self.covered.contains(c));
                let last = InsertFontFamily {
                    family: FontFamily::Proportional,
                    priority: FontPriority::Lowest,
                };
                found.push(FontInsert::new(
                    &path.to_string_lossy(),
                    FontData::from_owned(bytes),
                    vec![last],
                ));
            }
        }
        found
    }
}

fn characters(font: &[u8]) -> Vec<char> {
    let Ok(font) = FontRef::from_index(font, 0) else { return Vec::new() };
    font.charmap().mappings().filter_map(|(code, _)| char::from_u32(code)).collect()
}

/// egui draws outlines, so a font of bitmaps is of no use.
fn draws_any(font: &[u8], wanted: &BTreeSet<char>) -> bool {
    FontRef::from_index(font, 0).is_ok_and(|font| {
        let (map, outlines) = (font.charmap(), font.outline_glyphs());
        wanted.iter().any(|&c| map.map(c).and_then(|glyph| outlines.get(glyph)).is_some())
    })
}

/// Plain sans-serif faces sort first.
fn preference(path: &Path) -> (bool, bool, usize, String) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let styles = [
        "bold",
        "italic",
        "oblique",
        "mono",
        "light",
        "thin",
        "black",
        "condensed",
        "color",
        "lastresort",
    ];
    (styles.iter().any(|style| name.contains(style)), !name.contains("sans"), name.len(), name)
}

fn list_fonts(folder: &Path, depth: u32, files: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let kind = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ["ttf", "otf", "ttc", "otc"].iter().any(|font| kind == *font) {
            files.push(path);
        } else if depth > 0 && path.is_dir() {
            list_fonts(&path, depth - 1, files);
        }
    }
}

fn system_font_folders() -> Vec<PathBuf> {
    let shared =
        ["/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"];
    let own = [
        ("HOME", ".local/share/fonts"),
        ("HOME", ".fonts"),
        ("HOME", "Library/Fonts"),
        ("WINDIR", "Fonts"),
    ];
    let own = own
        .into_iter()
        .filter_map(|(variable, folder)| Some(Path::new(&env::var_os(variable)?).join(folder)));
    shared.into_iter().map(PathBuf::from).chain(own).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_font_is_borrowed_once_and_only_for_scripts_that_egui_lacks() {
        let mut search = Search::new(system_font_folders());
        assert!(search.cover("Zoë Зоя".chars().collect()).is_empty());

        let georgian = search.cover("ნინო".chars().collect());
        assert_eq!(
            georgian.len(),
            1,
            "this test needs the DejaVu fonts; scripts/check installs them"
        );
        assert!(characters(&georgian[0].data.font).contains(&'ნ'));
        assert!(search.cover("ანა".chars().collect()).is_empty());
    }
}
