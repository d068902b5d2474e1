//! The routes of the puzzles. The page sends all the turns so far, so only results are kept.

use std::sync::Arc;

use avalanche_engine::{Control, Engine};
use avalanche_rules::{Game, Turn};
use avalanche_study::raw::puzzle::{self, Attempt, AttemptError, Puzzle, Verdict};
use axum::{
    Json,
    extract::{Path, Query, State},
};

use super::{App, Client, JsonBody};
use crate::{
    api::{
        Begun, PuzzleAnswer, PuzzleFault, PuzzleProgress, PuzzleResult, PuzzleTheme, PuzzleTurns, PuzzleView,
        PuzzleWish,
    },
    error::{ApiError, ApiResult},
    puzzles::{
        results::{self, Event},
        selection::{self, Topic},
    },
    view,
};

pub async fn next(
    State(app): State<Arc<App>>,
    client: Client,
    Query(wish): Query<PuzzleWish>,
) -> ApiResult<Json<PuzzleView>> {
    let no_such_theme = || ApiError::not_found("there is no such theme");
    let topic = wish.theme.map(|name| Topic::named(&name).ok_or_else(no_such_theme)).transpose()?;
    let results = app.hub.store.puzzle_results(client.asker()).await?;
    let puzzle = selection::next(topic, &results, wish.after.as_deref()).ok_or_else(no_such_theme)?;
    Ok(Json(describe(puzzle, &results)))
}

pub async fn progress(State(app): State<Arc<App>>, client: Client) -> ApiResult<Json<PuzzleProgress>> {
    Ok(Json(results::progress(&app.hub.store.puzzle_results(client.asker()).await?)))
}

pub async fn themes(State(app): State<Arc<App>>, client: Client) -> ApiResult<Json<Vec<PuzzleTheme>>> {
    Ok(Json(selection::census(&app.hub.store.puzzle_results(client.asker()).await?)))
}

pub async fn open(
    State(app): State<Arc<App>>,
    client: Client,
    Path(id): Path<String>,
) -> ApiResult<Json<PuzzleView>> {
    Ok(Json(describe(find(&id)?, &app.hub.store.puzzle_results(client.asker()).await?)))
}

/// The last of the turns is the one to judge.
pub async fn judge(
    State(app): State<Arc<App>>,
    client: Client,
    Path(id): Path<String>,
    JsonBody(PuzzleTurns { mut turns, .. }): JsonBody<PuzzleTurns>,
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
        Ok(Proved { turns: [turn].into_iter().chain(reply).collect(), fault, begun_is_wrong: false, event })
    })
    .await
}

pub async fn hint(
    State(app): State<Arc<App>>,
    client: Client,
    Path(id): Path<String>,
    JsonBody(body): JsonBody<PuzzleTurns>,
) -> ApiResult<Json<PuzzleAnswer>> {
    answer(&app, &client, &id, &body.turns, |attempt, _, control| {
        let mut proved = solve(attempt, body.begun, control)?;
        proved.turns.truncate(1);
        Ok(Proved { event: Some(Event::Hinted), ..proved })
    })
    .await
}

pub async fn solution(
    State(app): State<Arc<App>>,
    client: Client,
    Path(id): Path<String>,
    JsonBody(body): JsonBody<PuzzleTurns>,
) -> ApiResult<Json<PuzzleAnswer>> {
    answer(&app, &client, &id, &body.turns, |attempt, _, control| solve(attempt, body.begun, control)).await
}

/// The rest of the solution, which keeps the steps that were begun if they can win.
fn solve(attempt: &Attempt, begun: Option<Begun>, control: &Control) -> Result<Proved, AttemptError> {
    let begun = begun.unwrap_or_default().turns(attempt.game().position())?;
    let turns = attempt.solution(&begun, control)?;
    let begun_is_wrong = !begun.is_empty() && !turns.first().is_some_and(|key| begun.contains(key));
    Ok(Proved { turns, fault: None, begun_is_wrong, event: Some(Event::Lost) })
}

/// What the prover made of a request.
struct Proved {
    turns: Vec<Turn>,
    fault: Option<PuzzleFault>,
    begun_is_wrong: bool,
    event: Option<Event>,
}

/// Proves on the engine's pool, and answers once the result is on disk.
async fn answer(
    app: &App,
    client: &Client,
    id: &str,
    turns: &[String],
    prove: impl FnOnce(&Attempt, &mut Engine, &Control) -> Result<Proved, AttemptError> + Send + 'static,
) -> ApiResult<Json<PuzzleAnswer>> {
    let puzzle = find(id)?;
    let attempt = Attempt::new(puzzle, turns)?;
    let game = attempt.game().clone();
    let mut job = app.hub.pool.play.submit(client.address, move |engine, worker| {
        worker.send(prove(&attempt, engine, &worker.control));
    })?;
    let Proved { turns, fault, begun_is_wrong, event } =
        job.next().await.ok_or_else(ApiError::interrupted)??;
    let (store, visitor) = (&app.hub.store, client.visitor());
    if let Some(event) = event {
        app.allowances.puzzle_result(client)?;
        store.add_puzzle_result(visitor, move |results| results::after(results, puzzle, event)).await?;
    }
    let results = store.puzzle_results(client.asker()).await?;
    let (result, progress) = (results::of(&results, puzzle).cloned(), results::progress(&results));
    Ok(Json(PuzzleAnswer { line: view::line(&game, &turns), fault, begun_is_wrong, result, progress }))
}

fn find(id: &str) -> ApiResult<&'static Puzzle> {
    puzzle::find(id).ok_or_else(|| ApiError::not_found("there is no such puzzle"))
}

fn describe(puzzle: &Puzzle, results: &[PuzzleResult]) -> PuzzleView {
    PuzzleView {
        id: puzzle.id.clone(),
        solver: puzzle.position().side_to_move().into(),
        moves: puzzle.moves,
        rating: puzzle.rating,
        themes: puzzle.themes.iter().map(|theme| theme.name().into()).collect(),
        line: vec![view::reached(&Game::new(*puzzle.game.start())), view::reached(&puzzle.game)],
        result: results::of(results, puzzle).cloned(),
        progress: results::progress(results),
    }
}

impl From<AttemptError> for ApiError {
    fn from(error: AttemptError) -> ApiError {
        if matches!(error, AttemptError::Stopped) {
            ApiError::interrupted()
        } else {
            ApiError::bad_request(error)
        }
    }
}
