//! Web Push: encrypted to the browser (RFC 8291), and signed with the server's key (VAPID, RFC 8292).

use std::{net::SocketAddr, time::Duration};

use avalanche_app::club::NewSubscription;
use axum::http::{Request, Uri, header};
use data_encoding::{BASE64URL_NOPAD, Encoding};
use p256::{
    PublicKey,
    ecdsa::{Signature, SigningKey, signature::Signer},
};
use serde_json::json;
use ureq::Agent;
use web_push_native::WebPushBuilder;

use super::carrier::{Carrier, Delivery};
use crate::{
    error::{ApiError, ApiResult},
    outbound,
    reminder::{Kind, Reminder},
    secret::random,
    store::{Channel, Outgoing, Store, StoreError, Subscription},
    time::wall_clock,
};

const BASE64: Encoding = BASE64URL_NOPAD;
const PATIENCE: Duration = Duration::from_secs(10);
const SIGNATURE_SECONDS: u64 = 12 * 3600;
const ENDPOINT_BYTES: usize = 2048;

pub struct Pusher {
    key: SigningKey,
    /// How a push service can reach the host.
    contact: String,
    agent: Agent,
    stand_in: Option<SocketAddr>,
}

impl Pusher {
    pub async fn new(
        store: &Store,
        contact: String,
        stand_in: Option<SocketAddr>,
    ) -> Result<Pusher, StoreError> {
        let fresh = std::iter::repeat_with(random::<32>).find(|bytes| SigningKey::from_slice(bytes).is_ok());
        let key = SigningKey::from_slice(&store.push_key(fresh.unwrap_or_default().into()).await?)
            .map_err(|_| StoreError::Read("the key for push messages is damaged".into()))?;
        let config = outbound::config().proxy(None).max_redirects(0).timeout_global(Some(PATIENCE));
        let agent = if stand_in.is_some() { config.build().into() } else { outbound::public_only(config) };
        Ok(Pusher { key, contact, agent, stand_in })
    }

    pub fn public_key(&self) -> String {
        BASE64.encode(self.key.verifying_key().to_encoded_point(false).as_bytes())
    }

    fn write(&self, reminder: &Reminder, to: &Subscription) -> Option<Request<Vec<u8>>> {
        let (endpoint, Reminder { kind, topic, title, text, path, .. }) =
            (to.endpoint.parse::<Uri>().ok()?, reminder);
        let authorization = self.sign(&format!("https://{}", endpoint.host()?)).parse().ok()?;
        let uri = match self.stand_in {
            Some(address) => format!("http://{address}{}", endpoint.path()).parse().ok()?,
            None => endpoint,
        };
        let mut request = WebPushBuilder::new(uri, PublicKey::from_sec1_bytes(&to.key).ok()?, to.auth.into())
            .with_valid_duration(Duration::from_secs(if *kind == Kind::Call { 120 } else { 3 * 86_400 }))
            .build(json!({ "title": title, "text": text, "path": path, "tag": topic }).to_string())
            .ok()?;
        request.headers_mut().insert(header::AUTHORIZATION, authorization);
        request
            .headers_mut()
            .insert("urgency", if *kind == Kind::Call { "high" } else { "normal" }.parse().ok()?);
        // A phone that is off gets only the latest about each game.
        request.headers_mut().insert("topic", topic.parse().ok()?);
        Some(request)
    }

    fn sign(&self, audience: &str) -> String {
        let claims =
            json!({ "aud": audience, "exp": wall_clock() / 1000 + SIGNATURE_SECONDS, "sub": self.contact });
        let parts = [json!({ "typ": "JWT", "alg": "ES256" }), claims];
        let signed = parts.map(|part| BASE64.encode(part.to_string().as_bytes())).join(".");
        let signature: Signature = self.key.sign(signed.as_bytes());
        format!("vapid t={signed}.{}, k={}", BASE64.encode(&signature.to_bytes()), self.public_key())
    }
}

impl Carrier for Pusher {
    const CHANNEL: Channel = Channel::Push;
    const AT_ONCE: usize = 16;

    async fn deliver(&self, store: &Store, outgoing: &Outgoing) -> Result<Delivery, StoreError> {
        let Some((session, to)) = &outgoing.push else { return Ok(Delivery::Done) };
        let Some(request) = self.write(&outgoing.reminder, to) else { return Ok(Delivery::Done) };
        let agent = self.agent.clone();
        let sending =
            tokio::task::spawn_blocking(move || agent.run(request).map(|answer| answer.status().as_u16()));
        // A player chooses the address, so one that never answers must not be tried for ever.
        Ok(match sending.await {
            Ok(Ok(200..300)) => Delivery::Done,
            Ok(Ok(404 | 410)) => store.subscribe(*session, None).await.map(|()| Delivery::Done)?,
            Ok(Ok(status)) => Delivery::Refused(format!("the push service answered {status}")),
            Ok(Err(error)) => Delivery::Refused(error.to_string()),
            Err(error) => Delivery::Failed(error.to_string()),
        })
    }
}

pub fn checked_subscription(new: NewSubscription) -> ApiResult<Subscription> {
    let NewSubscription { endpoint, keys } = new;
    if endpoint.len() > ENDPOINT_BYTES || !endpoint.parse().is_ok_and(|uri| outbound::may_be_public(&uri)) {
        return Err(ApiError::bad_request("\"endpoint\" must be a public https address"));
    }
    let decode = |text: &str| BASE64.decode(text.trim_end_matches('=').as_bytes()).ok();
    let key = decode(&keys.p256dh).filter(|key| PublicKey::from_sec1_bytes(key).is_ok());
    let auth = decode(&keys.auth).and_then(|auth| auth.try_into().ok());
    let (key, auth) =
        key.zip(auth).ok_or_else(|| ApiError::bad_request("\"keys\" are not a subscription's"))?;
    Ok(Subscription { endpoint, key, auth })
}
