import type { VNode } from 'preact';
import { useAccount } from '../account/membership';
import { backend } from '../api/backend';
import { useServerInfo } from '../api/useAnswer';
import { BackupCard } from '../backup/BackupCard';
import { useTitle } from '../lib/router';
import { LinkButton, Segmented, Switch } from '../ui/controls';
import { KeyList, type Keys } from '../ui/KeyList';
import { NameField } from './NameField';
import { CAN_NOTIFY, notificationsOn, turnOnNotifications } from './notifications';
import { settings, type Settings, useSettings } from './settings';
import { TableMaker } from './TableMaker';

const THEMES = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

const BOARDS = (['glacier', 'larch', 'granite'] as const).map(value => ({
  value,
  label: (
    <span class="swatch" data-board={value}>
      {value}
    </span>
  ),
}));

const KEYS: Keys = [
  [['←', '→'], 'Step through the game'],
  [['↑', '↓'], 'Go to its start or its end'],
  [['F'], 'Flip the board'],
  [['/'], 'Type a turn, such as e4/f6'],
  [['Esc'], 'Undo the move, before the push'],
  [['Tab'], 'Reach the board: the arrows then walk the squares, and Enter picks one'],
];

type Flag = { [Name in keyof Settings]: Settings[Name] extends boolean ? Name : never }[keyof Settings];

export function SettingsScreen(): VNode {
  useTitle('Settings');
  const [current, account, info] = [useSettings(), useAccount(), useServerInfo()];
  const flag = (name: Flag, label: string, note?: string): VNode => (
    <Switch
      label={label}
      note={note}
      checked={current[name]}
      onChange={on => settings.change({ [name]: on })}
    />
  );
  return (
    <div class="page settings">
      <h1>Settings</h1>
      <section class="card stack">
        <h2>Look and sound</h2>
        <Segmented
          label="Theme"
          value={current.theme}
          options={THEMES}
          onChange={theme => settings.change({ theme })}
        />
        <Segmented
          label="Board"
          value={current.board}
          options={BOARDS}
          onChange={board => settings.change({ board })}
        />
        {flag('coordinates', 'Coordinates')}
        {flag('animation', 'Animation')}
        {flag('sound', 'Sound')}
      </section>
      <section class="card stack">
        <h2>Playing</h2>
        <NameField />
        {flag('warnings', 'Warn of losing pushes', 'Mark them, and ask before playing one.')}
        {flag('premoves', 'Premoves', 'Enter your move early. The push is never made for you.')}
        {flag(
          'confirmTurns',
          'Confirm turns',
          'Ask before sending one, in a game by days or with no clock against a person.',
        )}
        {backend.hosting && (
          <Switch
            label="Notifications"
            note={
              CAN_NOTIFY
                ? 'When it is your turn and you are in another tab.'
                : 'This browser offers none here.'
            }
            checked={notificationsOn()}
            disabled={!CAN_NOTIFY}
            onChange={on => (on ? void turnOnNotifications() : settings.change({ notifications: false }))}
          />
        )}
        {account && <LinkButton icon="person" to="/account" label="Account and reminders" />}
      </section>
      {backend.hosting && info?.loopback_only && (
        <section class="card stack">
          <h2>Endgame tables</h2>
          <TableMaker tables={backend.hosting.tables} />
        </section>
      )}
      <BackupCard />
      <section class="card stack">
        <h2>Keyboard</h2>
        <KeyList of={KEYS} />
      </section>
      <section class="card stack about">
        <h2>About</h2>
        <p>Ralph Betza invented Avalanche chess in 1977.</p>
        <p>
          The pieces are by Colin Burnett. The board is moved by lichess’s Chessground, the page is built with
          Preact, and the typeface is Outfit. See{' '}
          <a href="/licences.txt" target="_blank" rel="noreferrer">
            their licences
          </a>
          .
        </p>
        <p>
          avalanche-chess {info?.version} is free software, under the GNU General Public License, version 3 or
          later.
        </p>
      </section>
    </div>
  );
}
