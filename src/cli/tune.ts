import type { Command } from 'commander';
import { addOutputFlags, addSimulationFlags, once } from './options.js';
import type { StudyFlags } from './studying.js';

export interface TuneFlags extends StudyFlags {
  vary: string;
  target: string;
  write?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command('tune')
    .summary('which value gives what I want?')
    .description('Find the value of a param that comes nearest a target.')
    .argument('<scenario>', 'a scenario file')
    .requiredOption('--vary <param=values>', 'the values to try, such as dc=5..30', once)
    .requiredOption(
      '--target <metric=figure>',
      "such as fighter.corrupted=10% or 'pc[*].taint.median=4'",
      once,
    )
    .option('--write', 'save the answer in the scenario');
  addOutputFlags(addSimulationFlags(command, 'auto')).action(async (file: string, flags: TuneFlags) => {
    const { runTuning } = await import('./tuning.js');
    await runTuning(file, flags);
  });
}
