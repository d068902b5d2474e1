import { settings } from './settings';

/** A burst of noise through a filter that sweeps between two frequencies, or a note that does. */
interface Voice {
  kind: 'noise' | 'note';
  hertz: [from: number, to: number];
  seconds: number;
  volume: number;
  delay?: number;
}

const knock = (hertz: number, volume: number, delay = 0): Voice[] => [
  { kind: 'noise', hertz: [hertz * 6, hertz * 3], seconds: 0.05, volume, delay },
  { kind: 'note', hertz: [hertz, hertz * 0.6], seconds: 0.09, volume: volume * 0.6, delay },
];

const chime = (...notes: number[]): Voice[] =>
  notes.map((hertz, i) => ({
    kind: 'note',
    hertz: [hertz, hertz],
    seconds: 0.45,
    volume: 0.12,
    delay: i * 0.11,
  }));

const SOUNDS = {
  move: knock(230, 0.5),
  capture: [...knock(330, 0.6), ...knock(200, 0.45, 0.045)],
  // Snow sliding, so that a push is never heard as a second move.
  push: [{ kind: 'noise', hertz: [2600, 500], seconds: 0.22, volume: 0.4 }, ...knock(140, 0.25, 0.1)],
  warning: chime(311, 294),
  start: chime(523, 784),
  notice: chime(880),
  lowTime: chime(988, 988),
  win: chime(523, 659, 784, 1047),
  loss: chime(440, 349, 294),
  draw: chime(523, 523),
} satisfies Record<string, Voice[]>;

export type Sound = keyof typeof SOUNDS;

let context: AudioContext | undefined;

/** iOS also stops the sound for a call or a locked screen, in a state of its own: `interrupted`. */
function wake(): void {
  if (context && context.state !== 'running') context.resume().catch(() => undefined);
}

// Browsers allow sound only after the visitor has done something on the page.
for (const gesture of ['pointerup', 'keydown']) {
  addEventListener(gesture, () => {
    if (!settings.get().sound || !('AudioContext' in window)) return;
    context ??= new AudioContext();
    wake();
  });
}
document.addEventListener('visibilitychange', () => document.hidden || wake());

export function playSound(sound: Sound): void {
  if (context?.state !== 'running' || !settings.get().sound) return;
  for (const voice of SOUNDS[sound]) sing(context, voice);
}

function sing(audio: AudioContext, { kind, hertz, seconds, volume, delay = 0 }: Voice): void {
  const start = audio.currentTime + delay;
  const end = start + seconds;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + seconds * 0.04);
  envelope.gain.exponentialRampToValueAtTime(0.001, end);
  envelope.connect(audio.destination);

  const pitched =
    kind === 'note' ? new OscillatorNode(audio) : new BiquadFilterNode(audio, { type: 'bandpass' });
  pitched.frequency.setValueAtTime(hertz[0], start);
  pitched.frequency.exponentialRampToValueAtTime(hertz[1], end);
  pitched.connect(envelope);

  const source = pitched instanceof OscillatorNode ? pitched : noise(audio, seconds);
  if (source !== pitched) source.connect(pitched);
  source.start(start);
  source.stop(end);
}

function noise(audio: AudioContext, seconds: number): AudioBufferSourceNode {
  const samples = Float32Array.from({ length: seconds * audio.sampleRate }, () => Math.random() * 2 - 1);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: audio.sampleRate });
  buffer.copyToChannel(samples, 0);
  return new AudioBufferSourceNode(audio, { buffer });
}
