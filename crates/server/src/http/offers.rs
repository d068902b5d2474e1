//! The public routes that make and answer offers.

use avalanche_app::{
    hosting::NewOffer,
    live::{Command, GameView, Offer},
};
use axum::{Json, extract::Path};
use serde::Deserialize;

use super::{
    call::Call,
    extract::{InSeat, JsonBody},
};
use crate::{
    error::{ApiError, ApiResult},
    rate_limit::Ticket,
};

#[derive(Deserialize)]
pub struct OfferPath {
    offer: Offer,
    offer_id: Option<u64>,
}

pub async fn make(
    call: Call,
    Path(OfferPath { offer, .. }): Path<OfferPath>,
    seated: InSeat,
    JsonBody(NewOffer { revision }): JsonBody<NewOffer>,
) -> ApiResult<Json<GameView>> {
    let command = Command::Offer { seat: seated.seat, offer, seen: Some(revision) };
    call.apply(&seated.room, admit(&call, &seated, offer).await?, command).await
}

/// With no id in the path, this makes the offer unless the opponent has.
pub async fn accept(call: Call, Path(path): Path<OfferPath>, seated: InSeat) -> ApiResult<Json<GameView>> {
    let (seat, offer) = (seated.seat, path.offer);
    let command = path.offer_id.map_or(Command::Offer { seat, offer, seen: None }, |id| Command::Accept {
        seat,
        offer,
        id,
    });
    call.apply(&seated.room, admit(&call, &seated, offer).await?, command).await
}

pub async fn decline(call: Call, Path(path): Path<OfferPath>, seated: InSeat) -> ApiResult<Json<GameView>> {
    call.apply(&seated.room, None, Command::Decline { offer: path.offer, id: path.offer_id }).await
}

/// Charges the client for an offer, and for the game that it may begin.
async fn admit(call: &Call, seated: &InSeat, offer: Offer) -> ApiResult<Option<Ticket>> {
    let game = seated.room.game()?;
    let live = &game.live;
    if live.policy.needs_consent {
        call.quotas().message_or_offer(&live.id, seated.seat)?;
    }
    let is_new_game = offer == Offer::Rematch && live.is_over() && live.rematch.is_none();
    let ticket = call.engine_ticket(is_new_game && live.engine().is_some())?;
    if is_new_game {
        call.expect_on_terms(live).await?;
        if let Some(withdrawal) = call.hub().rematch_offers.lapsed(&seated.room, &game, seated.seat) {
            call.hub().apply(&seated.room, None, withdrawal).await?;
            return Err(ApiError::conflict("your opponent has left, so their offer no longer stands"));
        }
        call.quotas().new_game(&call.client)?;
    }
    Ok(ticket)
}
