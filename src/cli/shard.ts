// The work of `attrition run --shard`.
import { printable, refuse } from '../format/problems.js';
import { stemOf } from '../format/scenario.js';
import { writeAtomically } from '../run/output.js';
import { runShard } from '../run/shards.js';
import { checkOutputs, outputPath, printJson, withProgress } from './output.js';
import type { RunFlags } from './run.js';

export async function writeShard(paths: string[], part: string, flags: RunFlags): Promise<void> {
  const [shard, shards] = /^(\d+)\/(\d+)$/.exec(part)?.slice(1).map(Number) ?? [];
  if (!(shard >= 1 && shard <= shards)) {
    refuse(
      `\`--shard ${part}\` is not a part of a whole.`,
      undefined,
      'Write `3/8` for the third of 8, counting from 1.',
    );
  }
  if (paths.length > 1) refuse('`--shard` takes one scenario.');
  const isStored = !flags.json || flags.out !== undefined;
  const path = isStored ? outputPath(flags.out, `${stemOf(paths[0])}-${shard}-of-${shards}.json`) : undefined;
  checkOutputs([path]);
  const content = await withProgress((onProgress) =>
    runShard(paths[0], shard, shards, { ...flags, onProgress }),
  );
  if (path) writeAtomically(path, `${JSON.stringify(content)}\n`);
  if (flags.json) printJson(content);
  else console.log(`Shard ${shard} of ${shards}: ${printable(path!)}`);
}
