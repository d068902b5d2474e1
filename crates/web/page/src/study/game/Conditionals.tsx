import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { HostingApi } from '../../api/backend';
import type { Played, Screen } from '../../api/types';
import { useAnswer } from '../../api/useAnswer';
import { Written } from '../../turn/Written';
import { Button, IconButton, LinkButton } from '../../ui/controls';
import { showError, showToast } from '../../ui/notices';
import { numberOf } from '../../ui/words';

interface Props {
  hosting: HostingApi;
  screen: Screen;
  token: string;
  /** The turns that lead to the position on the board. */
  path: Played[];
}

/** The first turn at which two lines differ, or -1 if one is the start of the other. */
const parting = (one: Played[], other: Played[]): number =>
  one.findIndex(({ turn }, ply) => other[ply] && other[ply].turn !== turn);

/** "If this, then that": replies that the server plays for the player while they are away. */
export function Conditionals({ hosting, screen: { game, allowed }, token, path }: Props): VNode {
  const [version, setVersion] = useState(0);
  const { value: known, last } = useAnswer(`${game.revision} ${version}`, () =>
    hosting.conditionals(game.id, token),
  );
  const lines = (known ?? (last?.revision === game.revision ? last : undefined))?.lines ?? [];

  const ahead = game.turns.every((turn, ply) => path[ply]?.turn === turn)
    ? path.slice(game.turns.length)
    : [];
  const line = ahead.slice(0, ahead.length - (ahead.length % 2));
  const isSet = lines.some(other => parting(line, other) < 0 && other.length >= line.length);
  const contradicted = lines.filter(other => parting(line, other) % 2 === 1);

  const store = async (next: Played[][], done: string): Promise<void> => {
    if (!known) return;
    const turns = next.map(each => each.map(({ turn }) => turn));
    await hosting
      .setConditionals(game.id, token, { revision: known.revision, lines: turns })
      .then(() => showToast(done), showError);
    setVersion(old => old + 1);
  };
  const add = (): void =>
    void store([...lines.filter(other => parting(line, other) % 2 === 0), line], 'The line is set.');

  return (
    <section class="card stack conditionals" aria-label="Conditional turns">
      <h2>Conditional turns</h2>
      {!allowed.includes('conditionals') ? (
        <p>It is your turn. Once you have played, you can leave replies here.</p>
      ) : line.length && !isSet ? (
        <>
          <Line turns={line} />
          <Button kind="primary" icon="plus" onClick={add}>
            {contradicted.length ? 'Replace the earlier reply' : 'Set this line'}
          </Button>
        </>
      ) : (
        !lines.length && (
          <p class="note">
            Play a turn of your opponent’s on the board, and your reply. If they choose it, the reply is made
            at once. They cannot see these lines.
          </p>
        )
      )}
      {lines.length > 0 && (
        <ul class="rows">
          {lines.map(turns => (
            <li key={turns.map(({ turn }) => turn).join(' ')}>
              <Line turns={turns} />
              <IconButton
                icon="trash"
                label="Remove the line"
                onClick={() =>
                  void store(
                    lines.filter(other => other !== turns),
                    'The line is removed.',
                  )
                }
              />
            </li>
          ))}
        </ul>
      )}
      <LinkButton to={`/game/${game.id}`} label="Back to the game" />
    </section>
  );
}

function Line({ turns }: { turns: Played[] }): VNode {
  return (
    <div>
      {turns.map((played, ply) => (
        <span key={ply}>
          <span class="note">
            {ply % 2 ? 'then' : ply ? 'if' : 'If'} {numberOf(played)}
          </span>{' '}
          <Written written={played.written} pushed={played.push !== null} />{' '}
        </span>
      ))}
    </div>
  );
}
