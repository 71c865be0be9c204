// Small games whose odds can be worked out by hand, and a way to put them in files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { project, ROOT } from '../support/cli.js';

/** Worker threads cannot load TypeScript. */
export const HERE = { threads: 1 };

export function fileOf(yaml: string) {
  return project({ 'game.yaml': yaml }).path('game.yaml');
}

export function caseOf(name: string) {
  const path = join(ROOT, 'test/cases', `${name}.yaml`);
  return { path, yaml: readFileSync(path, 'utf8') };
}

/** Each night a d20 plus level must reach the DC, or the character takes a scar. */
export const WATCH = `title: The night watch
params:
  dc: { default: 11, min: 2, max: 25 } # the one to tune
  nights: 4
  harm: 1
state: { level: 0, scars: 0 }
regime:
  - for: nights
    exposure:
      - if d20 + level < dc { scars += harm }
metrics:
  scarred: { chance: scars > 0 }
  scars: { value: scars }
  first_scar: { first: scars > 0 }
`;

export const WATCH_BY_LEVEL = `${WATCH}population:
  guard: { each: { level: 1..4 } }
`;

export const failing = (dc: number, level = 0) => Math.min(1, Math.max(0, (dc - 1 - level) / 20));
export const scarred = (dc: number, nights = 4, level = 0) => 1 - (1 - failing(dc, level)) ** nights;

/** The mean night of the first scar, among those who get one. */
export function firstScar(dc: number, nights = 4) {
  let total = 0;
  for (let night = 1; night <= nights; night++)
    total += night * failing(dc) * (1 - failing(dc)) ** (night - 1);
  return total / scarred(dc, nights);
}

/** midnight-vale's `frail`: Con 8, Will +2, less 1 from 5 taint. Sixteen saves at the DC, then four at 10. */
export function frailCorrupted(valeDc: number) {
  let chances = [1, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let week = 1; week <= 20; week++) {
    const dc = week <= 16 ? valeDc : 10;
    const fails = (taint: number) =>
      taint >= Math.min(dc, 8) ? 0 : Math.min(19, Math.max(1, dc - 3 + Math.floor(taint / 5))) / 20;
    chances = chances.map(
      (chance, taint) => chance * (1 - fails(taint)) + (taint && chances[taint - 1] * fails(taint - 1)),
    );
  }
  return chances[8];
}
