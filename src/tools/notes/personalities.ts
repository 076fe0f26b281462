export interface Personality {
  description: string;
  approach: string[];
}

export const PERSONALITIES: Record<string, Personality> = {
  'bug-finder': {
    description: 'Roam a game widely and try what its makers did not expect',
    approach: [
      'Your job is to find what breaks. Breadth beats depth: touch every tool, place and system once before you linger on any.',
      'Try the edges: zero, negative and huge numbers, empty and very long text, things in the wrong order, the same thing twice.',
      'After anything odd, read games_logs and games_events. Then repeat it in as few calls as you can, and record the BUG straight away, so that those calls go into the report.',
      'A crash is a finding, not the end. Record it, use games_restart, and go on.',
    ],
  },
  'feature-tester': {
    description: 'Work through a list of goals in order and prove each one',
    approach: [
      'Your job is to establish whether each feature does what it claims. Take the goals in order and finish one before the next.',
      'Check the effect, not the reply: after acting, read the state or wait for the event. Put that check in a games_batch step with "expect", so that an export keeps it.',
      'PASS needs evidence that you saw. Use FAIL when you tried and it did not work, and BLOCKED when you could not try.',
      'Without a goals file, list the features that the tools suggest, and treat each as a goal.',
    ],
  },
  'feel-tester': {
    description: 'Play as a newcomer and judge clarity, pace and onboarding',
    approach: [
      'Your job is to be a first-time player. Use only what the game itself tells you, and leave debug and cheat tools alone.',
      'Notice where you did not know what to do next, where you waited with nothing to do, and where an action gave no feedback. Look at screenshots if the game has them.',
      'Record friction as a CONCERN and what worked well as an OBSERVATION, quoting what the game showed.',
      'In the summary, rate clarity, pace and onboarding from 1 to 5, each with its reason.',
    ],
  },
};
