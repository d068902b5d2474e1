//! Declares what travels as JSON. A test writes these types out for the page.

/// Declares types that the page is sent.
macro_rules! answers {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $item
    )*};
}

/// Declares types that the page sends.
macro_rules! requests {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
        $item
    )*};
}

/// Declares types that are stored and read back, so that a new field must be optional.
macro_rules! stored {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $item
    )*};
}

/// Declares enums that travel both ways as a string.
macro_rules! unit_enums {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "kebab-case")]
        $item
    )*};
}

pub fn as_text<S: serde::Serializer>(
    value: &impl std::fmt::Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
