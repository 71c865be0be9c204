import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const CHANNELER = pathOf('channeler.yaml');

export async function secondsOf(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** The best time of each job, in seconds. They take turns, so that a slow spell of the machine falls on all alike. */
export async function bestTimes(rounds, jobs) {
  const best = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, work] of Object.entries(jobs))
      best[name] = Math.min(best[name] ?? Infinity, await secondsOf(work));
  }
  return best;
}

/** Runs a script of probes/ in a process of its own, and gives what it found. */
export function probe(name, input) {
  return JSON.parse(execFileSync(process.execPath, [pathOf(`probes/${name}.js`), JSON.stringify(input)]));
}
