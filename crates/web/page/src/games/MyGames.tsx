import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend } from '../api/backend';
import type { GameSummary, ImportReport } from '../api/types';
import { useServerInfo } from '../api/useAnswer';
import { isBackup } from '../backup/file';
import { KeepingNote } from '../backup/KeepingNote';
import { useSettled } from '../lib/hooks';
import { useAddress, useTitle } from '../lib/router';
import { Blank, Loading } from '../ui/Blank';
import { Button, LinkButton } from '../ui/controls';
import { download, FileButton, FileDrop } from '../ui/files';
import { showError } from '../ui/notices';
import { GameRow } from './GameRow';
import { Imported } from './Imported';
import { Search } from './Search';
import { useGames } from './useGames';

const TYPING_MS = 200;

export function MyGames(): VNode {
  const address = useAddress();
  const search = useSettled(address.search, TYPING_MS);
  const { list, error, refresh, showMore } = useGames(search);
  const [importing, setImporting] = useState(false);
  const [imported, setImported] = useState<{ name: string; report: ImportReport }>();
  const [searched, setSearched] = useState(false);
  if (address.search && !searched) setSearched(true);
  const mostBytes = useServerInfo()?.max_upload ?? Infinity;

  const games = list?.games ?? [];
  const yours = games.filter(game => game.your_turn);
  const others = games.filter(game => !game.your_turn);
  useTitle(yours.length ? `(${yours.length}) My games` : 'My games');

  const importFile = async (file: File): Promise<void> => {
    if (await isBackup(file)) throw new Error('that is a backup: restore it under Settings');
    if (file.size > mostBytes) throw new Error(`the file is over the limit of ${mostBytes >> 20} MB`);
    setImported({ name: file.name, report: await backend.importGames(file) });
  };
  const take = (file: File): void => {
    setImporting(true);
    void importFile(file)
      .catch(showError)
      .finally(() => {
        setImporting(false);
        refresh();
      });
  };
  const exportAll = (): void =>
    void backend.exportGames().then(file => download('avalanche-games.pgn', file), showError);

  const hasGames = games.length > 0 || searched;
  return (
    <div class="page my-games">
      <div class="row page-head">
        <h1>My games</h1>
        <FileButton onFile={take} disabled={importing}>
          {importing ? 'Importing…' : 'Import'}
        </FileButton>
        {hasGames && (
          <Button icon="download" onClick={exportAll}>
            Export all
          </Button>
        )}
      </div>
      <KeepingNote />
      <FileDrop onFile={take}>Drop the file to import its games</FileDrop>
      {imported && <Imported {...imported} onClose={() => setImported(undefined)} />}
      {hasGames && <Search query={address.searchParams} />}
      {error && <p class="error">{error}</p>}
      {!list && !error && <Loading />}
      {list && !games.length && search && (
        <Blank title="No game matches" level={2}>
          <LinkButton to="/games" label="Show all games" />
        </Blank>
      )}
      {list && !games.length && !search && (
        <Blank title="Fresh snow" level={2}>
          <p>You have no games yet. Those that you play or import are kept here, turn by turn.</p>
          <LinkButton kind="primary" to="/" label="New game" />
        </Blank>
      )}
      <Group title="Your turn" games={yours} onChange={refresh} />
      <Group title={yours.length ? 'Other games' : 'Latest first'} games={others} onChange={refresh} />
      {list?.next && <Button onClick={showMore}>Show more</Button>}
    </div>
  );
}

interface GroupProps {
  title: string;
  games: GameSummary[];
  onChange: () => void;
}

function Group({ title, games, onChange }: GroupProps): VNode | null {
  if (!games.length) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul class="tiles">
        {games.map(game => (
          <GameRow key={game.id} game={game} onChange={onChange} />
        ))}
      </ul>
    </section>
  );
}
