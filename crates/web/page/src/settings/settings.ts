import { remember } from '../lib/remember';
import { useStore } from '../lib/store';

export interface Settings {
  theme: 'system' | 'light' | 'dark';
  board: 'glacier' | 'larch' | 'granite';
  coordinates: boolean;
  animation: boolean;
  sound: boolean;
  /** Mark losing moves and pushes, and ask before playing one. */
  warnings: boolean;
  premoves: boolean;
  /** Show how the pawns stand for pushing, on boards where help is allowed. */
  pawnNotes: boolean;
  /** Ask before sending a turn in a correspondence game. */
  confirmTurns: boolean;
  notifications: boolean;
  name: string;
}

const darkSystem = matchMedia('(prefers-color-scheme: dark)');

export const settings = remember<Settings>(
  'settings',
  {
    theme: 'system',
    board: 'glacier',
    coordinates: true,
    animation: !matchMedia('(prefers-reduced-motion: reduce)').matches,
    sound: true,
    warnings: true,
    premoves: true,
    pawnNotes: false,
    confirmTurns: false,
    notifications: false,
    name: '',
  },
  { theme: ['system', 'light', 'dark'], board: ['glacier', 'larch', 'granite'] },
);

export function useSettings(): Settings {
  return useStore(settings);
}

/** Keeps the attributes that the style sheets read in step with the settings. */
export function applyLook(): void {
  const apply = (): void => {
    const { theme, board, animation } = settings.get();
    const { dataset } = document.documentElement;
    dataset.theme = theme === 'system' ? (darkSystem.matches ? 'dark' : 'light') : theme;
    dataset.board = board;
    dataset.motion = animation ? 'on' : 'off';
  };
  apply();
  settings.watch(apply);
  darkSystem.addEventListener('change', apply);
}
