//! The public routes that make and answer offers.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
};
use serde::Deserialize;

use super::{App, Client, JsonBody, extract::InSeat};
use crate::{
    api::{GameView, NewOffer, Offer, Opponent},
    error::ApiResult,
    ration::Ticket,
    secret::new_id,
};

#[derive(Deserialize)]
pub struct OfferPath {
    offer: Offer,
    offer_id: Option<u64>,
}

pub async fn make(
    State(app): State<Arc<App>>,
    client: Client,
    Path(OfferPath { offer, .. }): Path<OfferPath>,
    seated: InSeat,
    JsonBody(NewOffer { revision }): JsonBody<NewOffer>,
) -> ApiResult<Json<GameView>> {
    let (ticket, seat) = (admit(&app, &client, &seated, offer)?, seated.seat);
    app.act(&seated.room, ticket, move |table, now| table.make_offer(seat, offer, revision, &new_id(), now))
        .await
}

/// With no id in the path, this makes the offer unless the opponent has.
pub async fn accept(
    State(app): State<Arc<App>>,
    client: Client,
    Path(OfferPath { offer, offer_id }): Path<OfferPath>,
    seated: InSeat,
) -> ApiResult<Json<GameView>> {
    let (ticket, seat) = (admit(&app, &client, &seated, offer)?, seated.seat);
    app.act(&seated.room, ticket, move |table, now| match offer_id {
        Some(id) => table.accept_offer(seat, offer, id, &new_id(), now),
        None => table.offer(seat, offer, &new_id(), now),
    })
    .await
}

pub async fn decline(
    State(app): State<Arc<App>>,
    Path(OfferPath { offer, offer_id }): Path<OfferPath>,
    InSeat { room, .. }: InSeat,
) -> ApiResult<Json<GameView>> {
    app.act(&room, None, move |table, _| table.drop_offer(offer, offer_id)).await
}

/// Charges the client for an offer, and for the game that it may begin.
fn admit(app: &App, client: &Client, seated: &InSeat, offer: Offer) -> ApiResult<Option<Ticket>> {
    let table = seated.room.table()?;
    if table.opponent == Opponent::Friend {
        app.allowances.message_or_offer(&table.id, seated.seat)?;
    }
    let is_new_game = offer == Offer::Rematch && table.is_over() && table.rematch.is_none();
    let ticket = app.engine_ticket(client, is_new_game && table.opponent == Opponent::Engine)?;
    if is_new_game {
        app.allowances.new_game(client)?;
    }
    Ok(ticket)
}
