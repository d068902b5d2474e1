/** What a visitor tapped before they were led to sign up, so that they need not tap it again. */
let intent: string | undefined;

export function intend(what: string): void {
  intent = what;
}

/** True once. Whoever comes back with no account has thought better of it. */
export function wasIntended(what: string, isSignedIn: boolean): boolean {
  const was = intent === what;
  if (was || !isSignedIn) intent = undefined;
  return was && isSignedIn;
}
