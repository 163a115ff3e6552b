import { Option, type Command } from 'commander';
import { DEPTHS } from '../../core/suggest/depths.ts';
import { action } from './command.ts';

const load = (): Promise<typeof import('./change.ts')> => import('./change.ts');
const loadContinue = (): Promise<typeof import('./continue.ts')> => import('./continue.ts');
const loadSuggest = (): Promise<typeof import('./suggest.ts')> => import('./suggest.ts');
const loadDoctor = (): Promise<typeof import('./doctor.ts')> => import('./doctor.ts');

const depthOption = (description: string): Option =>
  new Option('--depth <depth>', description).choices(Object.keys(DEPTHS)).conflicts('target');

function asking(command: Command): Command {
  return command.option('--dry-run', 'check and report, but write nothing').option('-y, --yes', 'do not ask first');
}

export function addChangeCommands(program: Command): void {
  asking(program.command('commit <file> <plan>'))
    .description('append a plan of trims, deletions and ranges; - reads the plan from standard input')
    .action(action(load, 'commit'));
  asking(program.command('restore <file> <block>'))
    .description('put the originals of a block back into the context')
    .action(action(load, 'restore'));
  asking(program.command('undo <file>'))
    .description('take back the latest change to the context that is still in force')
    .action(action(load, 'undo'));
  asking(program.command('mend <file>'))
    .description('make stock Pi send the blocks that need an extension or no longer match')
    .action(action(load, 'mend'));
  const remedies = {
    repair: 'mend the damage by appending, or else write a repaired copy and print its path',
    'leave-out': 'take out the message that a provider’s repeated refusal points at',
    'go-back': 'resume from the last reply that worked',
    finish: 'complete a change that was cut short or overtaken',
    undo: 'take back a change that was cut short',
    reapply: 'apply a change again that a running Pi left behind',
    dismiss: 'let a change go that a running Pi left behind or overtook',
  };
  const doctor = program.command('doctor <file>').description('name what is wrong with a session, by line');
  const choices = Object.entries(remedies).map(([name, description]) => new Option(`--${name}`, description));
  for (const choice of choices) {
    const others = choices.filter((other) => other !== choice);
    doctor.addOption(choice.conflicts(others.map((other) => other.attributeName())));
  }
  asking(doctor).action(action(loadDoctor, 'doctor'));
  program
    .command('suggest <file>')
    .description('print a plan, made without a model unless --agent is given')
    .addOption(
      new Option('--agent <instruction>', 'have your Pi plan, as in "reclaim about 30%"').conflicts([
        'verbatim',
        'target',
        'depth',
        'next',
      ]),
    )
    .option('--model <provider/id>', 'with --agent, the model that gets the transcript (default: Pi’s)')
    .option('--extensions', 'with --agent, load your Pi extensions, for a model that one provides')
    .option('--leaf <id>', 'at this entry, instead of where Pi resumes')
    .option('--target <size>', 'the size to reach: 60000 or 60k tokens, or 40% of the messages')
    .addOption(depthOption('a size by name: 60%, 35% (the default) or 20%'))
    .option('--next <work>', 'what you will do next, to keep what that will touch')
    .option('--verbatim', 'only delete, to 50% unless a size is given')
    .addOption(
      new Option('--mode <mode>', 'what deletion protects')
        .choices(['standard', 'critical_overflow'])
        .default('standard'),
    )
    .action(action(loadSuggest, 'suggest'));
  program
    .command('continue <file> [plan]')
    .description('write the context, as a plan would leave it, as plain messages in a new session, and print its path')
    .option('--leaf <id>', 'from this entry, instead of where Pi resumes')
    .option('--target <size>', 'in place of a plan, suggest one of this size: 60000 or 60k tokens, or 40%')
    .addOption(depthOption('the same with a size by name: 60%, 35% or 20%'))
    .option('--next <work>', 'what you will do next, for the suggestion to keep what that will touch')
    .option('--dry-run', 'check and report, but write nothing')
    .action(action(loadContinue, 'continueSession'));
  program
    .command('upgrade <file>')
    .description('write a version 3 copy beside an old session, and print its path')
    .action(action(load, 'upgrade'));
}
