// A script of its own, in the language of old browsers, so that it runs where the page's cannot even be read.

/** A module that only declares a function giving a 128-bit vector. */
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

function problem(): string | undefined {
  if (location.protocol === 'file:')
    return 'This page must come from a web server: it cannot be opened as a file.';
  const needs: [string, boolean][] = [
    ['WebAssembly with SIMD', 'WebAssembly' in window && WebAssembly.validate(new Uint8Array(SIMD))],
    ['Web Workers', 'Worker' in window && 'BroadcastChannel' in window],
    [
      'recent CSS',
      'CSS' in window && CSS.supports('selector(:has(a)) and (color: color-mix(in srgb, red, red))'),
    ],
  ];
  const missing = needs.filter(need => !need[1]).map(need => need[0]);
  if (!missing.length) return undefined;
  return (
    `Avalanche chess needs ${missing.join(' and ')}, which this browser lacks or has turned off. ` +
    'It runs in Chrome 111, Firefox 121, Safari 16.4 and later.'
  );
}

const text = problem();
if (text) {
  const note = document.body.appendChild(document.createElement('p'));
  note.id = 'unsupported';
  note.setAttribute('role', 'alert');
  note.textContent = text;
}

export {};
