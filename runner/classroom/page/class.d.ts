// The JSON that a host sends to the instructor's page. Times are in seconds since 1970.

interface ClassStudent {
  number: number;
  name: string;
  id: string;
  alias: string;
  has_link: boolean;
  latest: StoredVersion | null;
  /** The versions of that exercise that have fallen short since it was last passed. */
  tries: number;
  trying_since: number | null;
}

interface ClassStatus {
  title: string;
  now: number;
  gpu: string | null;
  labs: { id: string; title: string; is_closed: boolean }[];
  workers: { name: string; trouble: string | null; jobs: number }[];
  queue: { student: number; exercise: string; is_running: boolean; seconds: number }[];
  findings: { exercise: string; kind: string; students: number; example: string }[];
  students: ClassStudent[];
}

interface ClassStep {
  exercise: string;
  title: string;
  baseline: string;
  lecture: number | null;
  /** Those who have saved it, and hold no rung yet. */
  trying: number;
  rungs: { name: string; students: number }[];
  /** One for each student who has one, the slowest first. */
  speeds: number[];
}

interface ClassLadder {
  lab: string;
  title: string;
  students: number;
  steps: ClassStep[];
}

interface InstructorView {
  element: HTMLElement;
  /** Called again and again. */
  show?(status: ClassStatus): Promise<void> | void;
  leave?(): void;
}
