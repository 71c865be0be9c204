import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { OVERSIZED } from '../../test/format/oversized.js';

const RUN_IN_SMALL_HEAP = [
  '--max-old-space-size=512',
  fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url)),
  ...['run', 'main.yaml', '--no-report', '--threads', '1', '--characters', '1'],
];

export const title = 'Refusing a file that is past a limit';

export async function measure(report) {
  const timings = OVERSIZED.map(([what, files]) => {
    const cwd = mkdtempSync(join(tmpdir(), 'attrition-'));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    const start = performance.now();
    const { status } = spawnSync(process.execPath, RUN_IN_SMALL_HEAP, { cwd, timeout: 30_000 });
    const time = performance.now() - start;
    rmSync(cwd, { recursive: true });
    if (status !== 2) throw new Error(`A file past the limit on ${what} was not refused.`);
    return { what, time };
  });
  const slowest = timings.toSorted((a, b) => b.time - a.time)[0];
  report.target(`slowest of ${timings.length} (${slowest.what})`, slowest.time, {
    atMost: 2000,
    unit: ' ms',
  });
}
