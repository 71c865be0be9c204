// Runs every section in sections/, or those named: `npm run bench -- channeler scaling`.
// A section exports a `title` and `measure(report)`. The exit code is 1 if a target is missed.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename } from 'node:path';

const known = readdirSync(new URL('sections', import.meta.url)).map((file) => basename(file, '.js'));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no section \`${unknown}\`. The sections are: ${known.join(', ')}.`);
  process.exit(2);
}

const figures = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const counts = { met: 0, MISSED: 0 };

const report = {
  figure(what, text) {
    console.log(`  ${what.padEnd(62)} ${text}`);
  },
  target(what, value, { atLeast, atMost, unit = '' }) {
    const verdict = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity) ? 'met' : 'MISSED';
    const bounds = Object.entries({ 'at least': atLeast, 'at most': atMost })
      .filter(([, bound]) => bound !== undefined)
      .map(([words, bound]) => `${words} ${figures.format(bound)}${unit}`);
    counts[verdict]++;
    report.figure(what, `${(figures.format(value) + unit).padEnd(10)} ${verdict}: ${bounds.join(', ')}`);
  },
};

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : known) {
  const { title, measure } = await import(`./sections/${name}.js`);
  console.log(`\n${name}: ${title}`);
  await measure(report);
}
console.log(`\nTargets: ${counts.met} met, ${counts.MISSED} missed.`);
process.exitCode = counts.MISSED > 0 ? 1 : 0;
