// The endgame tables that go into the site.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

/** A table of five men is tens of megabytes, which a phone should not be sent unasked. */
const MOST_MEN = 4;

const fits = name => name.replace('v', '').length <= MOST_MEN;

export function tableNames(folder) {
  const files = existsSync(folder) ? readdirSync(folder) : [];
  const names = files.flatMap(file => /^(K[QRBNP]*vK[QRBNP]*)\.dtm$/.exec(file)?.[1] ?? []);
  if (!names.some(fits))
    throw new Error(
      `${folder} holds no tables of up to four men: \`avalanche-chess endings build\` makes them`,
    );
  return names;
}

/** Each is read by the site's own engine first, so that no damaged one is published. */
export async function siteTables(folder, modules) {
  const engine = await import(
    `data:text/javascript;base64,${readFileSync(join(modules, 'engine.js'), 'base64')}`
  );
  engine.initSync({ module: readFileSync(join(modules, 'engine_bg.wasm')) });
  const names = tableNames(folder);
  const large = names.filter(name => !fits(name));
  if (large.length)
    process.stderr.write(`warning: the site takes no tables of five men: ${large.join(', ')}\n`);
  return names.filter(fits).map(name => {
    const contents = readFileSync(join(folder, `${name}.dtm`));
    const { error } = JSON.parse(engine.call('addTable', JSON.stringify([name]), contents));
    if (error) throw new Error(`in ${folder}, ${error}`);
    const hash = createHash('sha256').update(contents).digest('hex').slice(0, 8);
    return { name, path: `assets/endings/${name}-${hash}.dtm`, contents };
  });
}
