import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend } from '../api/backend';
import { fetchPosition } from '../api/positions';
import type { Reached } from '../api/types';
import type { Arrow } from '../board/Board';
import { useLive } from '../game/live';
import { isCorrespondence } from '../game/players';
import { classes } from '../lib/classes';
import { useKeys } from '../lib/hooks';
import { useTitle } from '../lib/router';
import { useStore } from '../lib/store';
import { titleOf } from '../lib/tags';
import type { Pending } from '../turn/halfTurn';
import { PawnSwitch } from '../turn/PawnNotes';
import { TurnBoard } from '../turn/TurnBoard';
import { announce, showError } from '../ui/notices';
import { Stepper } from '../ui/Stepper';
import { Explorer } from './book/Explorer';
import { Endings, isEnding } from './endings/Endings';
import { EnginePanel } from './engine/EnginePanel';
import { useEngine } from './engine/useEngine';
import { Following } from './Following';
import { Conditionals } from './game/Conditionals';
import { GameCard } from './game/GameCard';
import { Columns, type Panels, smallScreen, Tabs, toolbox } from './layouts';
import type { ToolProps } from './model/tool';
import { follow, lineFrom, nodeAt, pathTo, studiedLine, withLine } from './model/tree';
import { type Study, useStudy } from './model/useStudy';
import { EvaluationBar, GlyphBadge } from './overlays';
import { Retry, useRetrying } from './review/Retry';
import { betterArrows, betterNode, reasonArrows, reviewedLine, useReview } from './review/review';
import { ReviewCard } from './review/ReviewCard';
import { SolvePanel } from './solve/SolvePanel';
import { problemFields } from './solve/task';
import { useAside } from './solve/useAside';
import { useProof } from './solve/useProof';
import { TreeView } from './turns/TreeView';
import { TurnTools } from './turns/TurnTools';
import { useWheel } from './useWheel';

/** The analysis board. It holds what its panels show, so that none loses anything while it is out of sight. */
export function StudyScreen({ draftKey, first }: { draftKey: string; first: Study }): VNode {
  const [study, change, write] = useStudy(draftKey, first);
  const { tree, at, stored, flipped } = study;
  const [pending, setPending] = useState<Pending & { at: number }>();
  const [pointed, setPointed] = useState<{ arrows: readonly Arrow[]; at: number }>();
  if (pointed && pointed.at !== at) setPointed(undefined);
  const [retrying, setRetrying] = useRetrying(study);
  const reviewing = useReview(study, change);
  const proving = useProof(tree, at);
  const tabbed = useStore(smallScreen);
  const openTool = useStore(toolbox).open;
  const { screen } = useLive(stored?.engine_off ? stored.id : undefined);
  const title = titleOf(tree.tags);
  useTitle(title ? `${title} · Analysis` : 'Analysis');

  const node = nodeAt(tree, at);
  const path = pathTo(tree, at);
  const ply = path.length - 1;
  const line = [...path, ...lineFrom(tree, at).slice(1)];
  const studied = studiedLine(tree, at, stored?.id);
  const walking = useAside(studied);
  const { aside } = walking;
  const engine = useEngine(studied, {
    allowed: !stored?.engine_off,
    paused: Boolean(node.ending ?? retrying ?? reviewing.progress),
    pending: pending?.at === at ? pending : undefined,
  });

  const goTo = (id: number): void => {
    walking.show();
    change({ at: id });
    announce(nodeAt(tree, id).frame.played?.spoken ?? 'The start.');
  };
  const flip = (): void => change({ flipped: !flipped });
  /** The board stops short of the last `unplayed` turns. */
  const playLine = (turns: readonly Reached[], from = at, unplayed = 0): void =>
    change(now => {
      const next = withLine(now.tree, from, turns);
      const stop = pathTo(next.tree, next.at).at(-1 - unplayed)?.id ?? next.at;
      // Whoever has stepped elsewhere meanwhile stays there.
      return now.at === at ? { tree: next.tree, at: stop } : { tree: next.tree };
    });
  /** The backend is asked only for the positions that the tree lacks. */
  const playFromStart = async (turns: readonly string[], onward: readonly string[] = []): Promise<void> => {
    walking.show();
    const whole = [...turns, ...onward];
    const from = follow(tree, whole);
    const known = pathTo(tree, from);
    const reach = (_: string, index: number): Promise<Reached> =>
      fetchPosition({ ...studied, turns: whole.slice(0, known.length + index) });
    const reached = await Promise.all(whole.slice(known.length - 1).map(reach));
    playLine(reached, from, onward.length);
    announce([...known, ...reached][turns.length]?.frame.played?.spoken ?? 'The start.');
  };
  const play = (turn: string): Promise<void> => playFromStart([...studied.turns, turn]);
  const onWheel = useWheel(by => {
    const next = line[ply + by];
    if (next) goTo(next.id);
  });
  const siblings = node.parent === null ? [] : nodeAt(tree, node.parent).children;
  const shortcuts = {
    v: () => goTo(siblings[(siblings.indexOf(at) + 1) % siblings.length] ?? at),
    b: () => {
      const best = engine.info?.lines[0]?.turns[0]?.frame.played;
      if (best) play(best.turn).catch(showError);
    },
  };
  useKeys(retrying ? {} : shortcuts);

  if (retrying) {
    const leave = (id: number): void => {
      setRetrying([]);
      goTo(id);
    };
    return <Retry study={study} findings={retrying} onLeave={leave} />;
  }

  const orientation = flipped ? 'black' : 'white';
  const reviewed = reviewedLine(study)[ply]?.id === at ? study.review : undefined;
  const finding = reviewed?.findings.find(finding => finding.ply === ply - 1);
  // The better step belongs to the position before, so it never shares the board with the engine's arrows.
  const better = engine.topic === 'moves' && !pointed ? betterArrows(tree, node, finding) : [];
  const threats = reasonArrows(finding);
  const advised = better.length ? betterNode(tree, node, finding)?.frame.played : undefined;
  const standing = engine.info?.lines[0]?.standing ?? reviewed?.standings[ply];
  const tool: ToolProps = {
    line: studied,
    node,
    pending: engine.pending,
    onPlay: (turns, onward) => void playFromStart(turns, onward).catch(showError),
    onArrows: arrows => setPointed(arrows && { arrows, at }),
  };
  const panels: Panels = {
    steps: (
      <div class="card study-steps">
        <Stepper
          at={aside ? ply + 1 : ply}
          last={aside ? ply + 1 : line.length - 1}
          onGo={to => goTo(line[to]?.id ?? at)}
          onFlip={flip}
        >
          {engine.allowed && <PawnSwitch />}
        </Stepper>
      </div>
    ),
    turns: (
      <section class="card column study-turns" aria-label="Turns">
        <TreeView tree={tree} at={at} onGo={goTo} />
        <TurnTools study={study} change={change} />
      </section>
    ),
    engine: <EnginePanel engine={engine} node={node} orientation={orientation} onPlay={playLine} />,
    bookLabel: isEnding(node) ? 'Endings' : 'Book',
    game: (
      <GameCard
        draftKey={draftKey}
        study={study}
        change={change}
        write={write}
        carried={proving.diagram && problemFields(proving.task, tree.tags)}
      />
    ),
    conditionals:
      backend.hosting && screen?.seat && screen.game.status === 'playing' && isCorrespondence(screen) ? (
        <Conditionals
          hosting={backend.hosting}
          screen={screen}
          token={screen.seat.token}
          path={path.flatMap(({ frame }) => frame.played ?? [])}
        />
      ) : undefined,
    ...(engine.allowed && {
      book: isEnding(node) ? <Endings {...tool} /> : <Explorer {...tool} />,
      solve: <SolvePanel {...tool} proving={proving} walking={walking} tags={tree.tags} />,
      review: (
        <ReviewCard
          draftKey={draftKey}
          study={study}
          reviewing={reviewing}
          onGo={goTo}
          onRetry={setRetrying}
          onPlay={tool.onPlay}
        />
      ),
    }),
  };
  // The reader's remarks on a record must not go unseen.
  const tab = study.tab ?? (first.notices?.length ? 'Game' : 'Turns');
  // The engine plays to win, which says nothing about a stipulation.
  const isComposing = (tabbed ? tab : openTool) === 'Solve' && proving.task.kind !== 'win';
  return (
    <div class={classes('study', tabbed ? 'tabbed' : 'board-screen')}>
      {stored?.engine_off && <Following known={stored} screen={screen} change={change} />}
      <div class="study-board" onWheel={onWheel}>
        <TurnBoard
          variant={tree.variant}
          orientation={orientation}
          notesPawns={engine.allowed}
          onHalfTurn={half => setPending(half?.move && { ...half, move: half.move, at })}
          {...(aside ?? {
            frame: node.frame,
            ending: node.ending,
            plays: 'both',
            arrows: pointed?.arrows ?? (advised ? [...better, ...threats] : isComposing ? [] : engine.arrows),
            note: advised
              ? `Blue arrow: ${advised.written} was better.${threats.length ? ' Red: why.' : ''}`
              : undefined,
            onTurn: ({ turn }) => play(turn),
          })}
        >
          {!pending && !aside && <GlyphBadge node={node} orientation={orientation} />}
        </TurnBoard>
        {(engine.on || study.review) && (
          <EvaluationBar standing={standing} ending={node.ending} orientation={orientation} />
        )}
      </div>
      {tabbed ? <Tabs {...panels} tab={tab} onTab={tab => change({ tab })} /> : <Columns {...panels} />}
    </div>
  );
}
