//! The routes of tournaments.

use avalanche_app::{
    hosting::Link,
    live::{Command, Member},
    tournament::{Entrant, NewRuling, NewTournament, Tournament, TournamentScreen, TournamentView},
};
use avalanche_rules::Color;
use axum::{
    Json,
    extract::{Path, Query},
    http::StatusCode,
    response::IntoResponse,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    call::Call,
    extract::{InSession, JsonBody},
    page,
};
use crate::{
    account::Account,
    error::{ApiError, ApiResult},
    limits,
    secret::new_id,
    time::wall_clock,
};

type Answer = ApiResult<Json<TournamentView>>;

#[derive(Deserialize)]
pub struct Seen {
    revision: Option<u64>,
}

pub async fn create(
    call: Call,
    InSession(session): InSession,
    JsonBody(new): JsonBody<NewTournament>,
) -> ApiResult<impl IntoResponse> {
    let (id, organiser, now) = (new_id(), session.account, wall_clock());
    let regulations = new.regulations(now)?;
    let invited = invitees(&call, &organiser, &new, None).await?;
    let mut tournament = Tournament::new(
        id.clone(),
        (organiser.id, organiser.name),
        regulations.clone(),
        fastrand::u32(..),
        now,
    );
    tournament.amend(regulations, invited)?;
    call.quotas().tournament(organiser.id)?;
    call.hub().add_tournament(tournament).await?;
    Ok((StatusCode::CREATED, Json(json!({ "id": id }))))
}

pub async fn list(call: Call) -> ApiResult<Json<Value>> {
    Ok(Json(json!({ "tournaments": call.store().list_tournaments(call.client.account()).await? })))
}

pub async fn show(call: Call, Path(id): Path<String>) -> Answer {
    Ok(Json(call.store().tournament(call.client.asker(), id).await?.view()))
}

pub async fn screen(
    call: Call,
    Path(id): Path<String>,
    Query(seen): Query<Seen>,
) -> ApiResult<Json<TournamentScreen>> {
    call.store().tournament_screen(call.client.asker(), id, seen.revision).await.map(Json)
}

pub async fn link(call: Call, Path(id): Path<String>) -> ApiResult<Json<Link>> {
    let id = call.store().tournament(call.client.asker(), id).await?.id;
    Ok(page::link(&call, &format!("/tournament/{id}")))
}

pub async fn amend(
    call: Call,
    InSession(session): InSession,
    Path(id): Path<String>,
    JsonBody(new): JsonBody<NewTournament>,
) -> Answer {
    let before = organised(&call, &session.account, &id).await?;
    before.expect_open()?;
    let regulations = new.regulations(wall_clock())?;
    let invited = invitees(&call, &session.account, &new, Some(&before)).await?;
    call.quotas().tournament(session.account.id)?;
    change(&call, id, move |tournament| tournament.amend(regulations, invited)).await
}

pub async fn cancel(
    call: Call,
    InSession(session): InSession,
    Path(id): Path<String>,
) -> ApiResult<Json<Value>> {
    organised(&call, &session.account, &id).await?;
    call.hub().cancel_tournament(id, |tournament| Ok(tournament.expect_open()?)).await?;
    Ok(Json(json!({})))
}

pub async fn join(call: Call, InSession(session): InSession, Path(id): Path<String>) -> Answer {
    let (account, tournament) =
        (session.account, call.store().tournament(call.client.asker(), id.clone()).await?);
    if let Some((organiser, _)) = tournament.organiser.clone().filter(|_| tournament.expect_open().is_ok()) {
        if organiser != account.id && !call.store().may_meet(organiser, account.id).await? {
            return Err(ApiError::forbidden("you cannot join this tournament"));
        }
        let games = call.store().games_in_play(account.visitor).await?.len();
        if games >= limits::GAMES_IN_PLAY {
            return Err(ApiError::too_many_held(format!("you have {games} games in play")));
        }
        let entries = call.store().count_tournaments_entered(account.id).await?;
        if entries >= limits::OPEN_TOURNAMENTS {
            return Err(ApiError::too_many_held(format!(
                "you play in {entries} tournaments that are not over"
            )));
        }
    }
    call.quotas().tournament_action(account.id)?;
    change(&call, id, move |tournament| tournament.join(account.member())).await
}

pub async fn withdraw(call: Call, InSession(session): InSession, Path(id): Path<String>) -> Answer {
    call.quotas().tournament_action(session.account.id)?;
    change(&call, id, move |tournament| tournament.withdraw(session.account.id)).await
}

pub async fn start(call: Call, InSession(session): InSession, Path(id): Path<String>) -> Answer {
    organised(&call, &session.account, &id).await?;
    change(&call, id, Tournament::start).await
}

pub async fn rule(
    call: Call,
    InSession(session): InSession,
    Path(id): Path<String>,
    JsonBody(new): JsonBody<NewRuling>,
) -> Answer {
    let tournament = organised(&call, &session.account, &id).await?;
    let ruling = new.ruling(Color::White, wall_clock())?;
    call.quotas().tournament_action(session.account.id)?;
    if let Some(name) = &new.player {
        let Account { id: account, name, .. } = call.store().account_named(name).await?;
        return change(&call, id, move |tournament| tournament.remove((account, name), ruling)).await;
    }
    let game = new.game.as_ref().filter(|game| tournament.has_game(game));
    let room =
        call.hub().room(game.ok_or_else(|| ApiError::not_found("the tournament has no such game"))?).await?;
    call.hub()
        .update(&room, None, move |game, now| {
            let ruling = new.ruling(game.live.side_to_move(), ruling.time)?;
            game.live.expect_impartial(session.account.id, &ruling.decision)?;
            Ok(game.live.apply(Command::Rule(ruling), now)?)
        })
        .await?;
    change(&call, id, |_| Ok(())).await
}

async fn change(
    call: &Call,
    id: String,
    change: impl FnOnce(&mut Tournament) -> avalanche_app::Result<()> + Send + 'static,
) -> Answer {
    Ok(Json(call.hub().change_tournament(id, |tournament| Ok(change(tournament)?)).await?.view()))
}

/// Fails with 403 for all but its organiser, who never changes.
async fn organised(call: &Call, account: &Account, id: &str) -> ApiResult<Tournament> {
    let tournament = call.store().tournament(call.client.asker(), id.into()).await?;
    (tournament.is_organiser(account.id).then_some(tournament))
        .ok_or_else(|| ApiError::forbidden("only the tournament's organiser can do that"))
}

/// Each new invitation counts as a challenge.
async fn invitees(
    call: &Call,
    organiser: &Account,
    new: &NewTournament,
    before: Option<&Tournament>,
) -> ApiResult<Vec<Member>> {
    let (mut members, mut fresh) = (Vec::new(), 0);
    for name in new.invited.iter().flatten() {
        let account = call.store().account_named(name).await?;
        if account.id != organiser.id
            && before.and_then(|before| before.entrant(account.id)).is_none_or(Entrant::has_left)
        {
            if !call.store().may_meet(organiser.id, account.id).await? {
                return Err(ApiError::forbidden(format!("you cannot invite {}", account.name)));
            }
            fresh += 1;
        }
        members.extend((account.id != organiser.id).then(|| account.member()));
    }
    call.quotas().challenges(organiser.id, fresh).map(|()| members)
}
