//! The routes of the puzzles. The page sends all the turns so far, so only results are kept.

mod choice;
mod results;

use std::{sync::Arc, time::Instant};

use avalanche_engine::{Control, Engine};
use avalanche_rules::{Game, Turn};
use avalanche_study::puzzle::{self, Attempt, AttemptError, Puzzle, Verdict};
use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    routing::{get, post},
};

use self::{choice::Topic, results::Event};
use crate::{
    api::{
        PuzzleAnswer, PuzzleFault, PuzzleProgress, PuzzleResult, PuzzleTheme, PuzzleTurns, PuzzleView,
        PuzzleWish, Reached,
    },
    error::{ApiError, ApiResult},
    http::{App, Client, JsonBody},
    study::reached,
};

type Shared = State<Arc<App>>;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/internal/puzzles/next", get(next))
        .route("/internal/puzzles/progress", get(progress))
        .route("/internal/puzzles/themes", get(themes))
        .route("/internal/puzzles/{id}", get(open))
        .route("/internal/puzzles/{id}/turn", post(judge))
        .route("/internal/puzzles/{id}/hint", post(hint))
        .route("/internal/puzzles/{id}/solution", post(solution))
}

async fn next(
    State(app): Shared,
    client: Client,
    Query(wish): Query<PuzzleWish>,
) -> ApiResult<Json<PuzzleView>> {
    let no_such_theme = || ApiError::new(StatusCode::NOT_FOUND, "there is no such theme");
    let topic = wish.theme.map(|name| Topic::named(&name).ok_or_else(no_such_theme)).transpose()?;
    let results = app.hub.store.puzzle_results(client.visitor()).await?;
    let puzzle = choice::next(topic, &results, wish.after.as_deref()).ok_or_else(no_such_theme)?;
    Ok(Json(view(puzzle, &results)))
}

async fn progress(State(app): Shared, client: Client) -> ApiResult<Json<PuzzleProgress>> {
    Ok(Json(results::progress(&app.hub.store.puzzle_results(client.visitor()).await?)))
}

async fn themes(State(app): Shared, client: Client) -> ApiResult<Json<Vec<PuzzleTheme>>> {
    Ok(Json(choice::census(&app.hub.store.puzzle_results(client.visitor()).await?)))
}

async fn open(State(app): Shared, client: Client, Path(id): Path<String>) -> ApiResult<Json<PuzzleView>> {
    Ok(Json(view(find(&id)?, &app.hub.store.puzzle_results(client.visitor()).await?)))
}

/// The last of the turns is the one to judge.
async fn judge(
    State(app): Shared,
    client: Client,
    Path(id): Path<String>,
    JsonBody(PuzzleTurns { mut turns }): JsonBody<PuzzleTurns>,
) -> ApiResult<Json<PuzzleAnswer>> {
    let turn = turns.pop().ok_or_else(|| ApiError::bad_request("there is no turn to judge"))?;
    answer(&app, &client, &id, &turns, move |attempt, engine, control| {
        let turn = attempt.game().position().parse_turn(&turn)?;
        let (reply, fault, event) = match attempt.judge(turn, engine, control)? {
            Verdict::Right { defence, is_solved } => (defence, None, is_solved.then_some(Event::Won)),
            Verdict::Wrong { refutation, is_right_move, wins_later } => {
                (refutation, Some(PuzzleFault { right_move: is_right_move, wins_later }), Some(Event::Lost))
            }
        };
        Ok(Finding { turns: [turn].into_iter().chain(reply).collect(), fault, event })
    })
    .await
}

async fn hint(
    State(app): Shared,
    client: Client,
    Path(id): Path<String>,
    JsonBody(body): JsonBody<PuzzleTurns>,
) -> ApiResult<Json<PuzzleAnswer>> {
    answer(&app, &client, &id, &body.turns, |attempt, _, control| {
        let turns = attempt.solution(control)?.into_iter().take(1).collect();
        Ok(Finding { turns, fault: None, event: Some(Event::Hinted) })
    })
    .await
}

async fn solution(
    State(app): Shared,
    client: Client,
    Path(id): Path<String>,
    JsonBody(body): JsonBody<PuzzleTurns>,
) -> ApiResult<Json<PuzzleAnswer>> {
    answer(&app, &client, &id, &body.turns, |attempt, _, control| {
        Ok(Finding { turns: attempt.solution(control)?, fault: None, event: Some(Event::Lost) })
    })
    .await
}

/// What the prover made of a request.
struct Finding {
    turns: Vec<Turn>,
    fault: Option<PuzzleFault>,
    event: Option<Event>,
}

/// Proves on the engine's pool, and answers once the result is on disk.
async fn answer(
    app: &App,
    client: &Client,
    id: &str,
    turns: &[String],
    prove: impl FnOnce(&Attempt, &mut Engine, &Control) -> Result<Finding, AttemptError> + Send + 'static,
) -> ApiResult<Json<PuzzleAnswer>> {
    let puzzle = find(id)?;
    let attempt = Attempt::new(puzzle, turns)?;
    let game = attempt.game().clone();
    let mut job = app.hub.pool.play.submit(client.address, move |engine, worker| {
        worker.send(prove(&attempt, engine, &worker.control));
    })?;
    let Finding { turns, fault, event } = job.next().await.ok_or_else(ApiError::interrupted)??;
    let (store, visitor) = (&app.hub.store, client.visitor());
    if let Some(event) = event {
        let refuse = |wait| ApiError::too_many("too many puzzles from your address: try again later", wait);
        app.puzzle_results.spend(client.address, 1, Instant::now()).map_err(refuse)?;
        store.add_puzzle_result(visitor, move |results| results::after(results, puzzle, event)).await?;
    }
    let results = store.puzzle_results(visitor).await?;
    let (result, progress) = (results::of(&results, puzzle).cloned(), results::progress(&results));
    Ok(Json(PuzzleAnswer { line: line(game, &turns), fault, result, progress }))
}

fn find(id: &str) -> ApiResult<&'static Puzzle> {
    puzzle::find(id).ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "there is no such puzzle"))
}

fn view(puzzle: &Puzzle, results: &[PuzzleResult]) -> PuzzleView {
    PuzzleView {
        id: puzzle.id.clone(),
        solver: puzzle.position().side_to_move().into(),
        moves: puzzle.moves,
        rating: puzzle.rating,
        themes: puzzle.themes.iter().map(|theme| theme.name().into()).collect(),
        line: vec![reached(&Game::new(*puzzle.game.start())), reached(&puzzle.game)],
        result: results::of(results, puzzle).cloned(),
        progress: results::progress(results),
    }
}

fn line(mut game: Game, turns: &[Turn]) -> Vec<Reached> {
    turns.iter().map_while(|&turn| game.play(turn).ok().map(|()| reached(&game))).collect()
}

impl From<AttemptError> for ApiError {
    fn from(error: AttemptError) -> ApiError {
        ApiError::bad_request(error)
    }
}
