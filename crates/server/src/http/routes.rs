//! Every route.

use std::sync::Arc;

use axum::{
    Router, middleware,
    routing::{delete, get, post, put},
};
use tower_http::{CompressionLevel, compression::CompressionLayer};

use super::{
    account, archive, assets, backlog, bulletins, challenges, contact, endings, events, games, guard, host,
    import, live, offers, page, players, puzzles, sessions, shared::Shared, study, tournaments,
};

pub fn router(shared: Arc<Shared>) -> Router {
    let counted = middleware::from_fn_with_state(Arc::clone(&shared.backlog), backlog::count);
    let compression = CompressionLayer::new().quality(CompressionLevel::Fastest);
    promised()
        .merge(internal())
        .merge(club())
        .route_layer(counted.clone())
        .merge(compressed().route_layer(counted).route_layer(compression))
        .fallback(assets::serve)
        .layer(middleware::from_fn_with_state(Arc::clone(&shared), guard::guard))
        .with_state(shared)
}

/// These are for ever, as docs/api.md describes them.
fn promised() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/health", get(games::health))
        .route("/api/games", post(games::create))
        .route("/api/games/{id}", get(live::game))
        .route("/api/games/{id}/live", get(live::public_socket))
        .route("/api/games/{id}/pgn", get(games::pgn))
        .route("/api/games/{id}/legal-turns", get(games::legal_turns))
        .route("/api/games/{id}/join", post(games::join))
        .route("/api/games/{id}/turns", post(games::play))
        .route("/api/games/{id}/resign", post(games::resign))
        .route("/api/games/{id}/abort", post(games::abort))
        .route(
            "/api/games/{id}/offers/{offer}",
            put(offers::make).post(offers::accept).delete(offers::decline),
        )
        .route("/api/games/{id}/offers/{offer}/{offer_id}", post(offers::accept).delete(offers::decline))
        .route("/api/games/{id}/messages", get(games::messages).post(games::say))
        .route("/api/accounts", post(sessions::sign_up))
        .route("/api/sessions", post(sessions::sign_in).delete(sessions::sign_out))
        .route("/api/players/{name}", get(players::player))
        .route("/api/challenges", get(challenges::list).post(challenges::create))
        .route("/api/challenges/{id}", delete(challenges::remove))
        .route("/api/challenges/{id}/accept", post(challenges::accept))
        .route("/api/tournaments", get(tournaments::list).post(tournaments::create))
        .route(
            "/api/tournaments/{id}",
            get(tournaments::show).put(tournaments::amend).delete(tournaments::cancel),
        )
        .route("/api/tournaments/{id}/join", post(tournaments::join))
        .route("/api/tournaments/{id}/withdraw", post(tournaments::withdraw))
        .route("/api/tournaments/{id}/start", post(tournaments::start))
        .route("/api/tournaments/{id}/rulings", post(tournaments::rule))
        .route("/api/tournaments/{id}/pgn", get(bulletins::tournament_pgn))
        .route("/api/events", get(events::lines))
        .route("/stop-mail/{key}", get(assets::serve).post(contact::stop_mail))
}

/// These are the page's own, and change with it.
fn internal() -> Router<Arc<Shared>> {
    Router::new()
        .route("/internal/server", get(page::server))
        .route("/internal/adaptive-elo", get(page::adaptive_elo))
        .route("/internal/read-turn", post(page::read_turn))
        .route("/internal/games/{id}", get(page::screen))
        .route("/internal/games/{id}/live", get(live::page_socket))
        .route("/internal/games/{id}/hint", post(page::hint))
        .route("/internal/games/{id}/claim", post(page::claim))
        .route("/internal/games/{id}/invitation", get(page::invitation))
        .route("/internal/games/{id}/private-link", get(page::private_link))
        .route("/internal/games/{id}/conditionals", get(page::conditionals).put(page::set_conditionals))
        .route("/internal/my-games", get(archive::list).post(archive::save_new))
        .route("/internal/my-games/import", post(import::import))
        .route("/internal/my-games/export", get(archive::export))
        .route("/internal/my-games/{id}", get(archive::open).put(archive::save_over).delete(archive::delete))
        .route("/internal/my-games/{id}/tags", put(archive::edit_tags))
        .route(
            "/internal/my-games/{id}/publication",
            get(bulletins::publication).put(bulletins::publish).delete(bulletins::unpublish),
        )
        .route("/internal/study/pgn", post(study::pgn))
        .route("/internal/study/legality", post(study::legality))
        .route("/internal/study/diagram", get(study::diagram))
        .route("/internal/study/lines", post(study::lines))
        .route("/internal/study/review", post(study::review))
        .route("/internal/study/retry", post(study::retry))
        .route("/internal/study/solve", post(study::solve))
        .route("/internal/study/problem", post(study::problem))
        .route("/internal/endings", get(endings::set).post(endings::make))
        .route("/internal/next-puzzle", get(puzzles::next))
        .route("/internal/puzzle-progress", get(puzzles::progress))
        .route("/internal/puzzle-results", get(puzzles::back_up).post(puzzles::restore))
        .route("/internal/puzzle-themes", get(puzzles::themes))
        .route("/internal/puzzles/{id}", get(puzzles::open))
        .route("/internal/puzzles/{id}/{ask}", post(puzzles::attempt))
}

/// The page's own too, and the host's.
fn club() -> Router<Arc<Shared>> {
    Router::new()
        .route("/internal/account", get(account::membership))
        .route("/internal/account/live", get(events::socket))
        .route("/internal/account/password", put(account::change_password))
        .route("/internal/account/vacation", put(account::set_vacation))
        .route("/internal/account/export", get(account::export))
        .route("/internal/account/deletion", post(account::delete))
        .route("/internal/account/sessions", get(sessions::list))
        .route("/internal/account/sessions/{id}", delete(sessions::end))
        .route("/internal/account/email", put(contact::set_email))
        .route("/internal/account/mail", put(contact::switch_mail))
        .route("/internal/account/push", put(contact::subscribe).delete(contact::unsubscribe))
        .route("/internal/confirmation", post(contact::confirm_email))
        .route("/internal/reset", post(contact::ask_for_reset).put(contact::reset))
        .route("/internal/players/{name}/block", put(players::block).delete(players::block))
        .route("/internal/players/{name}/reports", post(players::report))
        .route("/internal/tournaments/{id}/link", get(tournaments::link))
        .route("/internal/host", post(host::obey))
}

/// These have long answers, and the last three are for ever. None may hold a token, which its packed size could give away.
fn compressed() -> Router<Arc<Shared>> {
    Router::new()
        .route("/internal/position", post(page::position))
        .route("/internal/study/read", post(study::read))
        .route("/internal/study/tree", post(study::tree))
        .route("/internal/study/book", post(study::book))
        .route("/internal/study/endings", post(study::endings))
        .route("/internal/study/small-ending", post(study::small_ending))
        .route("/internal/lobby", get(challenges::lobby))
        .route("/internal/leaderboard", get(players::leaderboard))
        .route("/internal/players/{name}", get(players::profile))
        .route("/internal/players/{name}/games", get(players::games))
        .route("/internal/study/bulletin", post(bulletins::of_sketch))
        .route("/internal/tournaments/{id}", get(tournaments::screen))
        .route("/api/tournaments/{id}/bulletin", get(bulletins::of_tournament))
        .route("/published/{id}", get(bulletins::published))
        .route("/published/{id}/pgn", get(bulletins::published_pgn))
}
