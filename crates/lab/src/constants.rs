//! The file in which `tune` keeps the search's constants.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use avalanche_engine::raw::Parameters;

/// The pairs played, and a value for each of [`Parameters::TUNABLE`].
pub struct Constants {
    pub pairs: u64,
    pub values: Vec<f64>,
}

impl Constants {
    pub fn text(&self) -> String {
        let lines = Parameters::TUNABLE
            .iter()
            .zip(&self.values)
            .map(|(tunable, value)| format!("{} {value:.2}\n", tunable.name));
        format!("pairs {}\n{}", self.pairs, lines.collect::<String>())
    }

    pub fn read(path: &Path) -> Result<Constants> {
        let text = fs::read_to_string(path).map_err(Into::into);
        text.and_then(|text| Constants::parse(&text))
            .with_context(|| format!("cannot read the constants in {}", path.display()))
    }

    fn parse(text: &str) -> Result<Constants> {
        let number = |name: &str| {
            let mut lines = text.lines().filter_map(|line| line.trim().split_once(char::is_whitespace));
            let number = lines
                .find(|(found, _)| *found == name)
                .and_then(|(_, number)| number.trim().parse::<f64>().ok());
            number.filter(|number| number.is_finite()).with_context(|| format!("it has no number for {name}"))
        };
        let values = Parameters::TUNABLE.iter().map(|tunable| number(tunable.name)).collect::<Result<_>>()?;
        Ok(Constants { pairs: number("pairs")? as u64, values })
    }

    pub fn parameters(&self) -> Parameters {
        self.perturbed(std::iter::repeat(0.0))
    }

    /// The constants, each moved by so many of its deltas.
    pub fn perturbed(&self, deltas: impl Iterator<Item = f64>) -> Parameters {
        let mut parameters = Parameters::default();
        for ((tunable, value), deltas) in Parameters::TUNABLE.iter().zip(&self.values).zip(deltas) {
            if let Some(parameter) = parameters.get_mut(tunable.name) {
                *parameter = ((value + deltas * f64::from(tunable.delta)).round() as i16).into();
            }
        }
        parameters
    }
}
