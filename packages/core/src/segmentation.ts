/** What lies between two boundaries. */
export interface Story {
  /** Where its speech begins, in seconds; 0 for the first story; null for untimed text. */
  start: number | null;
  /** The next story's start, or the recording's end; null for untimed text. */
  end: number | null;
  /** For untimed text, alone or beside audio, the 0-based line of the file on which it begins. */
  line?: number;
  /** For untimed text, where in that line's text it begins (in UTF-16 units), if not at its start. */
  column?: number;
  title: string;
  /** The estimated probability that a story begins here; 1 for the first. */
  confidence: number;
  /** Words that set it apart from the rest of the recording, the most telling first. */
  keywords: string[];
  /** Why a story begins here, strongest first, such as `2.1 s pause`. Empty for the first. */
  reasons: string[];
  /** Its sub-topics, which cover it without gaps. Present only where they were asked for and it has several. */
  stories?: Story[];
}

/** The stories of a recording, which cover it without gaps. */
export interface Segmentation {
  version: 1;
  /** A primary BCP 47 tag; `und` where there is no text to tell by. */
  language: string;
  /** In seconds; null for untimed text. */
  duration: number | null;
  stories: Story[];
  /** What was wrong with the input, such as audio that was cut short. Absent where nothing was. */
  warnings?: string[];
}
