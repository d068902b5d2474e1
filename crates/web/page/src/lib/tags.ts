/** The tags of a record, in their order. */
export type Tags = [name: string, value: string][];

export function tagValue(tags: Tags, name: string): string {
  return tags.find(([other]) => other === name)?.[1] ?? '';
}

/** Such as "Ada – Bo", or nothing where neither player is named. */
export function playersOf(tags: Tags): string {
  const [white, black] = [tagValue(tags, 'White'), tagValue(tags, 'Black')];
  return white || black ? `${white || 'White'} – ${black || 'Black'}` : '';
}

/** The players of a game, or the twin and the stipulation of a problem. */
export function titleOf(tags: Tags): string {
  const [twin, stipulation] = [tagValue(tags, 'Twin'), tagValue(tags, 'Stipulation')];
  return playersOf(tags) || (stipulation && `Problem: ${stipulation} ${twin}`.trim());
}

/** A PGN date without the parts that are unknown. */
export function dateLabel(date: string): string {
  return date.replace(/\.?\?+/g, '');
}
