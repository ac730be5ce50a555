//! The player's settings, kept in a versioned file in the profile.

mod career;
mod controls;
pub(crate) mod key_labels;

use std::path::{Path, PathBuf};
use std::{fs, io};

use bevy::prelude::*;
use myriad_protocol::control::{Name, Site};
use myriad_protocol::text_file;
use serde::{Deserialize, Serialize};

pub(crate) use self::career::{Career, SoloMatch};
pub(crate) use self::controls::{ACTIONS, Action, Bindings};

const FILE_NAME: &str = "settings.toml";
const VERSION: u32 = 1;
/// The least room that the interface needs, in points.
pub(crate) const LEAST_WINDOW: Vec2 = vec2(960.0, 540.0);
pub(crate) const UI_SCALES: std::ops::RangeInclusive<f32> = 0.75..=2.0;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    /// Empty until the player chooses one.
    pub(crate) name: String,
    pub(crate) ui_scale: f32,
    pub(crate) quality: Quality,
    pub(crate) fullscreen: bool,
    /// From 0, silence, to 1.
    pub(crate) volume: f32,
    pub(crate) colouring: Colouring,
    pub(crate) reduced_flashes: bool,
    /// Whether the next match is guided by hints.
    pub(crate) hints: bool,
    /// Where Host opens its room, and whose rooms Join lists.
    pub(crate) hub: Option<Site>,
    pub(crate) solo: SoloMatch,
    pub(crate) career: Career,
    pub(crate) keys: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quality {
    Auto,
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Colouring {
    Teams,
    /// The player's own team, its allies and its enemies.
    Sides,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SettingsError {
    #[error("Cannot read {} ({source}); move it away, or name another folder with --profile DIR.", path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("{} line {line}: {problem}; correct it, or delete the file to start from the defaults.", path.display())]
    Invalid { path: PathBuf, line: usize, problem: String },
    #[error("{} is version {version}, from a newer Myriad; update the game, or name another folder with --profile DIR.", path.display())]
    TooNew { path: PathBuf, version: u32 },
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: String::new(),
            ui_scale: 1.0,
            quality: Quality::Auto,
            fullscreen: false,
            volume: 0.7,
            colouring: Colouring::Teams,
            reduced_flashes: false,
            hints: true,
            hub: None,
            solo: default(),
            career: default(),
            keys: default(),
        }
    }
}

impl Settings {
    /// A profile without the file has the defaults. A bad file is reported, and never overwritten.
    pub(crate) fn load(profile: &Path) -> Result<Self, SettingsError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        let path = profile.join(FILE_NAME);
        let text = match myriad_platform::files::read_text(&path) {
            Ok(text) => text,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(default()),
            Err(source) => return Err(SettingsError::Unreadable { path, source }),
        };
        if let Ok(Header { version }) = toml::from_str(&text)
            && version > VERSION
        {
            return Err(SettingsError::TooNew { path, version });
        }
        let mut settings: Self = toml::from_str(&text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let is_toml = text.parse::<toml::Table>().is_ok();
            let slip = if is_toml { None } else { text_file::typing_slip(&text, offset) };
            // The list of every key on a keyboard would not help.
            let message = error.message().split(", expected one of").next().unwrap_or_default();
            let problem = slip.unwrap_or_else(|| message.trim().to_owned());
            SettingsError::Invalid { path, line: text_file::line_number(&text, offset), problem }
        })?;
        settings.ui_scale = within(UI_SCALES, settings.ui_scale);
        settings.volume = within(0.0..=1.0, settings.volume);
        Ok(settings)
    }

    /// The chosen scale, or as much of it as lets every panel fit a window of this size.
    pub(crate) fn ui_scale_in(&self, window: Vec2) -> f32 {
        self.ui_scale.min((window / LEAST_WINDOW).min_element()).max(*UI_SCALES.start())
    }

    /// The chosen name or, until there is one, this account's.
    pub(crate) fn player_name(&self) -> Name {
        let account = || std::env::var("USER").or_else(|_| std::env::var("USERNAME")).ok();
        let chosen = Name::new(&self.name).ok().or_else(|| Name::new(&account()?).ok());
        chosen.unwrap_or_else(|| Name::lossy("Commander"))
    }

    fn save(&self, profile: &Path) -> io::Result<()> {
        let draft = profile.join(format!("{FILE_NAME}.new"));
        fs::write(&draft, toml::to_string(self).map_err(io::Error::other)?)?;
        fs::rename(draft, profile.join(FILE_NAME))
    }
}

/// Unlike `clamp`, it makes a number of NaN.
fn within(range: std::ops::RangeInclusive<f32>, value: f32) -> f32 {
    value.max(*range.start()).min(*range.end())
}

/// Saves the settings into `profile` whenever they change.
pub(crate) fn plugin(settings: Settings, profile: PathBuf) -> impl Plugin {
    move |app: &mut App| {
        let (mut saved, profile) = (Settings::load(&profile).unwrap_or_default(), profile.clone());
        app.insert_resource(settings.clone()).add_systems(Last, move |settings: Res<Settings>| {
            if *settings != saved {
                saved = settings.clone();
                if let Err(error) = saved.save(&profile) {
                    warn!("cannot save the settings in {}: {error}", profile.display());
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str) -> Result<Settings, SettingsError> {
        let profile = tempfile::tempdir().unwrap();
        fs::write(profile.path().join(FILE_NAME), text).unwrap();
        Settings::load(profile.path())
    }

    #[test]
    fn settings_come_back_as_they_were_saved() {
        let profile = tempfile::tempdir().unwrap();
        let mut settings =
            Settings {
                name: "Зоя 宇".into(), ui_scale: 1.25, quality: Quality::Low, ..default()
            };
        settings.keys.rebind(Action::Recall, KeyCode::KeyW);
        settings.save(profile.path()).unwrap();

        assert_eq!(Settings::load(profile.path()).unwrap(), settings);
    }

    #[test]
    fn a_version_one_file_is_read_and_what_it_omits_takes_the_default() {
        let settings =
            load("version = 1\nui_scale = 90.0\nquality = \"high\"\n[keys]\nrecall = [\"KeyV\"]")
                .unwrap();

        assert_eq!(
            (settings.ui_scale, settings.quality, settings.hints),
            (2.0, Quality::High, true)
        );
        assert_eq!(settings.keys.label(Action::Recall), "V");
        assert_eq!(settings.keys.label(Action::Rally), "R");
    }

    #[test]
    fn a_bad_or_newer_file_is_refused_with_the_reason() {
        let bad = load("version = 1\n[keys]\nrecall = [\"Banana\"]").unwrap_err().to_string();
        assert!(bad.contains("line 3: unknown variant `Banana`; correct it"), "{bad}");
        let bare = load("version = 1\nname = Ada").unwrap_err().to_string();
        assert!(bare.contains("line 2: text needs quotes; write name = \"Ada\""), "{bare}");
        assert!(matches!(
            load("version = 2\nquality = 7"),
            Err(SettingsError::TooNew { version: 2, .. })
        ));
    }
}
