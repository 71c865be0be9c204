import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathOf } from '../timing.js';

/** The last release that compiled every point of a study afresh. */
const BEFORE = '738fc49';
const ROOT = pathOf('..');
const SWEEP = ['sweep', '--no-report', '--vary'];
/** A mean's interval needs each number's own ranges, but one set serves all the percentages. */
const VARIED = { percentages: 'raid_chance=1%..40%', numbers: 'death_hp=-49..-10' };

export const title = `whole commands on 1,000 parties of company-in-the-vale, times as fast as commit ${BEFORE}`;

function buildBefore(scratch) {
  const root = join(scratch, 'before');
  mkdirSync(root);
  const archive = execFileSync('git', ['archive', BEFORE], { cwd: ROOT, maxBuffer: Infinity });
  execFileSync('tar', ['-x'], { cwd: root, input: archive });
  execFileSync('npm', ['ci', '--ignore-scripts'], { cwd: root, stdio: 'ignore' });
  execFileSync(process.execPath, ['scripts/build.js'], { cwd: root });
  return root;
}

function usageOf(root, cwd, words) {
  const [command, ...args] = words;
  const scenario = join(root, 'scenarios/company-in-the-vale.yaml');
  const main = ['-r', pathOf('probes/usage.cjs'), join(root, 'dist/cli/main.js')];
  const began = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    [...main, command, scenario, '--characters', '1000', ...args],
    {
      cwd,
      encoding: 'utf8',
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  if (status !== 0) throw new Error(stderr);
  return {
    seconds: (performance.now() - began) / 1000,
    ...JSON.parse(stderr.slice(stderr.lastIndexOf('{'))),
  };
}

export function measure(report) {
  const scratch = mkdtempSync(join(tmpdir(), 'attrition-bench-'));
  const before = buildBefore(scratch);
  const race = (what, args, atLeast, rounds = 2) => {
    const pairs = Array.from({ length: rounds }, () =>
      [ROOT, before].map((root) => usageOf(root, scratch, args)),
    );
    const [ours, theirs] = [0, 1].map(
      (side) => pairs.map((pair) => pair[side]).sort((a, b) => a.seconds - b.seconds)[0],
    );
    const told = ({ seconds, cpu, megabytes }) =>
      `${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, ${megabytes.toFixed(0)} MB`;
    report.figure(what, `${told(ours)}; against ${told(theirs)}`);
    report.target('  speed', theirs.seconds / ours.seconds, { atLeast, unit: 'x' });
    report.target('  peak memory', ours.megabytes, { atMost: 400, unit: ' MB' });
  };
  race('run, with its report', ['run'], 1.5, 3);
  race('sensitivity', ['sensitivity', '--no-report'], 5);
  for (const [what, vary] of Object.entries(VARIED)) {
    race(`a sweep of 40 ${what}, for one chance`, [...SWEEP, vary, '--metric', 'all_alive'], 8);
    race(`a sweep of 40 ${what}, for every metric`, [...SWEEP, vary], 8);
  }
  const { megabytes } = usageOf(ROOT, scratch, [...SWEEP, 'raid_chance=0.1%..40%:0.1%']);
  report.target('ten times the points: peak memory', megabytes, { atMost: 400, unit: ' MB' });
  rmSync(scratch, { recursive: true });
}
