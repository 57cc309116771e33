/**
 * The server speaks English, as the command does. These are the phrases that an editor commonly meets.
 * Each `{}` stands for a word or a number, which the Chinese takes up as `$1`, `$2` and so on.
 */
export const CHINESE_MESSAGES: Record<string, string> = {
  // Files
  "no such file or folder": "文件或文件夹不存在",
  "permission to read the file is denied": "没有读取该文件的权限",
  "permission denied": "没有权限",
  "no space left on device": "磁盘空间不足",
  "read-only file system": "磁盘是只读的",
  "the file is empty": "文件是空的",
  "this link leads out of the folder": "这个链接指向文件夹之外",
  "the folder has no such recording": "文件夹中没有这条录音",
  "the recording is being analysed": "正在分析这条录音",
  "unexpected failure: ": "意外错误：",
  "warning: passed over ": "已跳过 ",
  "warning: ": "注意：",

  // Adding files
  "only audio, video and transcripts can be added": "只能添加音频、视频和文稿",
  "the folder already has a file of this name": "文件夹中已有同名文件",
  "a name may not begin with a dot, or hold a slash or a colon": "文件名不能以点开头，也不能含有斜杠或冒号",
  "over the limit of {} MB; copy it into the folder instead": "超过 $1 MB 的上限，请直接复制到文件夹中",

  // Audio
  "the file is not audio or video in a known format": "不是可识别的音频或视频格式",
  "the file is a playlist, not audio": "这是播放列表，不是音频",
  "the file has no sound track": "文件没有音轨",
  "the file holds no audio samples": "文件中没有音频数据",
  "the file is damaged or cut short before any audio": "文件已损坏或不完整，读不出音频",
  "the {} file ends before its first sample": "$1 文件不完整，读不出音频",
  "the {} header is damaged": "$1 文件头已损坏",
  "the file cannot be read as {}; ": "无法按 $1 格式读取：",
  "this needs ffmpeg: install it and put it on PATH": "需要 ffmpeg：请安装并加入 PATH",
  "ffmpeg failed: ": "ffmpeg 出错：",
  "the audio is cut short at {} of {}; read as far as it goes":
    "音频应有 $2，但在 $1 处中断，只读取了此前的部分",
  "the audio is cut short at {}; read as far as it goes": "音频在 $1 处中断，只读取了此前的部分",
  "the audio is damaged near {}, so later times may be early; read {} of {}":
    "音频在 $1 附近损坏，之后的时间可能偏早；应有 $3，已读取 $2",
  "the audio is damaged near {}, so later times may be early; read {}":
    "音频在 $1 附近损坏，之后的时间可能偏早；已读取 $2",

  // Transcripts
  ": line {}: ": ": 第 $1 行：",
  "the JSON ends too soon; the file may be cut short": "JSON 提前结束，文件可能不完整",
  "not valid JSON near ": "JSON 格式有误，位置靠近 ",
  "this is binary data, not text (if it is UTF-16, name the encoding)":
    "这是二进制数据，不是文本（若是 UTF-16，请用 --encoding 指定）",
  "a cue has impossible times, {} to {} s": "有一条字幕的时间不合理：$1 至 $2 秒",
  "the file holds no words": "文件中没有文字",
  "the transcript holds no words, so the audio alone is used": "文稿中没有文字，因此只使用音频",
  "the transcript holds no words": "文稿中没有文字",
  "the text has no times, so it was aligned roughly to the speech": "文稿没有时间信息，已与语音大致对齐",
  "the transcript was {} s early against the audio, and was realigned": "文稿比音频早 $1 秒，已重新对齐",
  "the transcript was {} s late against the audio, and was realigned": "文稿比音频晚 $1 秒，已重新对齐",
  "the transcript drifted from {} s {} to {} s {} against the audio, and was realigned":
    "文稿与音频的偏差从开头的 $1 秒变为结尾的 $3 秒，已重新对齐",
  "the transcript leaves out about {} s of sound, which is judged by the audio alone":
    "约有 $1 秒的声音没有文稿，这部分只依据音频判断",
  "the transcript runs to {} s, far past the audio's {} s; is it another recording's?":
    "文稿长达 $1 秒，远超音频的 $2 秒。它是否属于另一条录音？",
  "the text takes about {} s to say, but the audio has {} s of speech; times are needed to use them together":
    "读完文稿约需 $1 秒，而音频中有 $2 秒语音；文稿须带时间信息才能配合使用",

  // Editing
  "no story begins there any more": "那里已不再是段落的开头",
  "a boundary must stay inside the recording, and after the one before it":
    "边界必须在录音之内，并且在前一个边界之后",
  "two stories cannot begin at one place": "两个段落不能从同一处开始",
  " is missing or wrong, so these are not edits": " 缺失或有误，这不是有效的修改记录",

  // Export and adapting
  "YouTube needs at least {} chapters, not {}; ask for a count of {} or more":
    "YouTube 至少需要 $1 个章节，现在只有 $2 个",
  "YouTube needs chapters of at least {} s, and chapter {} is shorter; set a minimum length of {} s":
    "YouTube 要求每个章节至少 $1 秒，第 $2 个章节太短",
  "a CUE sheet holds at most {} tracks, not {}": "CUE 文件最多容纳 $1 个音轨，现在有 $2 个",
  "chapters need times, and this text has none; use table, json, csv or markdown":
    "章节需要时间信息，而这份文稿没有；请改用表格、JSON、CSV 或 Markdown",
  "this format holds no chapters, and converting it to M4A needs ffmpeg":
    "这种格式不能包含章节，转换为 M4A 需要 ffmpeg",
  "outside MP3, writing chapters needs ffmpeg: install it and put it on PATH":
    "为 MP3 以外的格式写入章节需要 ffmpeg：请安装并加入 PATH",
  "training needs at least {} boundaries, and the references hold {}":
    "训练至少需要 $1 个边界，已审录音中只有 $2 个",
};

const PATTERNS = Object.entries(CHINESE_MESSAGES).map(([english, chinese]): [RegExp, string] => [
  new RegExp(english.replace(/[.?()]/g, "\\$&").replaceAll("{}", "(\\S+)")),
  chinese,
]);

/** What the table lacks stays in English. */
export function inChinese(message: string): string {
  return PATTERNS.reduce((text, [english, chinese]) => text.replace(english, chinese), message);
}
