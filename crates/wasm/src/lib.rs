//! What the two modules share. `board` is small and never searches, so that it loads first and always answers at
//! once. `engine` does all else.
//!
//! An operation takes its arguments as a JSON array, and answers in JSON. The page's `site/operations.ts` declares them.

#![doc(hidden)]

use avalanche_app::{Cause, Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = shell)]
extern "C" {
    /// Gives the page an answer before the last.
    #[wasm_bindgen(js_name = report)]
    fn report_json(json: &str);
    #[wasm_bindgen(js_name = isStopped)]
    pub fn is_stopped() -> bool;
    #[wasm_bindgen(js_name = newId)]
    pub fn new_id() -> String;
    pub fn seed() -> u32;
    #[wasm_bindgen(js_name = now)]
    fn date_now() -> f64;
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    date_now() as u64
}

pub fn report(answer: impl Serialize) {
    serde_json::to_string(&answer).iter().for_each(|json| report_json(json));
}

/// Calls `operation` with the tuple in `arguments`.
pub fn with<A: DeserializeOwned, T: Serialize>(
    arguments: &str,
    operation: impl FnOnce(A) -> Result<T>,
) -> Result<String> {
    let answer = operation(serde_json::from_str(arguments).map_err(Error::invalid)?)?;
    serde_json::to_string(&answer).map_err(Error::invalid)
}

pub fn unknown(operation: &str) -> Result<String> {
    Err(Error::invalid(format!("there is no operation {operation}")))
}

/// `{"value": …}` or `{"error": …, "reason": …}`.
pub fn reply(answer: Result<String>) -> String {
    match answer {
        Ok(json) => format!(r#"{{"value":{json}}}"#),
        Err(Error { cause, message }) => {
            let reason = if cause == Cause::NotFound { "not-found" } else { "other" };
            serde_json::json!({ "error": message, "reason": reason }).to_string()
        }
    }
}
