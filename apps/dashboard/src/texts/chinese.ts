import type { Reason } from "@storyseam/archive/review";
import { inChinese } from "./chinese-messages.ts";
import type { Texts } from "./english.ts";

function reason(fact: Reason): string {
  switch (fact.kind) {
    case "pause":
      return `停顿 ${fact.seconds.toFixed(1)} 秒`;
    case "music":
      return "音乐";
    case "pitch":
      return `音高重置，升高 ${fact.deviations.toFixed(1)} 个标准差`;
    case "intensity":
      return `起音增强 ${fact.decibels.toFixed(0)} 分贝`;
    case "voice":
      return "嗓音变化";
    case "vocabulary":
      return `用词变化：相似度 ${fact.similarity.toFixed(2)}，通常为 ${fact.usualSimilarity.toFixed(2)}`;
    case "speaker":
      return "换了说话人";
    case "question":
      return "以提问开始";
    case "phrase":
      return `以“${fact.words}”开头`;
  }
}

export const CHINESE: Texts = {
  library: "录音库",
  experiments: "实验",
  otherLanguage: "English",
  lightTheme: "浅色主题",
  darkTheme: "深色主题",
  close: "关闭",
  unreachable: "服务器没有响应。storyseam serve 还在运行吗？",
  fromServer: inChinese,

  emptyTitle: (folder) => `${folder} 中还没有录音`,
  emptyAdvice: "把音频、视频或文稿拖到这里。同名的音频和文稿算作一条录音。",
  addFiles: "添加文件",
  dropHere: "松开即可加入录音库",
  copying: (name) => `正在复制 ${name}…`,
  added: (count) => `已添加 ${count} 个文件`,
  libraryCount: (count, reviewed) => `共 ${count} 条录音，已审 ${reviewed} 条`,
  passedOver: (count) => `已跳过 ${count} 个文件`,
  storyCount: (count) => `${count} 个段落`,
  left: (count) => `${count} 处待确认`,
  states: { waiting: "排队中", working: "分析中", failed: "失败", unreviewed: "未审", reviewed: "已审" },
  bundledModel: "正在使用内置模型",
  ownModel: (name) => `正在使用 ${name}`,
  adaptAdvice: (count) =>
    count === 0
      ? "审完一条录音后，模型就能从中学习。"
      : `模型可以从 ${count} 条已审录音中学习，你的修改保持不变。`,
  adapt: "适配模型",
  adapting: (share) => `正在适配… ${share}`,
  noReports: "还没有报告",
  noReportsAdvice: "运行实验并把结果写到这个文件夹内，报告就会显示在这里。",

  audio: "音频",
  transcript: "文稿",
  reference: "参考答案",
  stories: "段落",
  timeline: "时间轴",
  lanes: { waveform: "波形", pitch: "音高", similarity: "文本相似度", probability: "边界概率" },
  line: (number) => `${number}行`,
  lines: (count) => `${count} 行`,
  cannotOpen: "无法打开这条录音",
  retry: "重试",
  unplayable: "无法播放音频。",
  play: "播放",
  pause: "暂停",
  numberOfStories: "段落数量",
  countAdvice: "已确认的边界会保留，已否决的不会再出现（[ 和 ]）",
  saveStates: { saved: "已保存", saving: "保存中", stalled: "尚未保存：正在等待服务器" },
  conflict: "这条录音已在别处被修改，你刚才的操作没有生效。现在显示的是最新内容。",

  inDoubt: (count) => `${count} 处存疑`,
  sure: (count) => `${count} 处基本确定`,
  noDoubts: "没有存疑的位置了",
  sureAdvice: (count) => `其余 ${count} 个边界，模型已基本确定。`,
  checkSure: "逐个检查",
  marks: { proposed: "待确认", confirmed: "已确认", missed: "疑似边界", rejected: "已否决" },
  likely: (share) => `概率 ${share}`,
  why: "判断依据",
  weight: "所占分量",
  reason,
  noReasons: "这里没有明显的边界迹象。",
  acceptRest: "全部接受",
  reject: "否决",
  delete: "删除",
  listen: "试听",
  skip: "下一处",
  allReviewed: "所有边界都已确认",
  nothingSelected: "未选中边界",
  title: "标题",
  ownTitle: "留空则自动生成标题",
  shift: "平移",
  shiftAdvice: (count, place) =>
    count === 0 ? `${place} 之后没有边界。` : `平移从 ${place} 起的 ${count} 个边界。负数表示提前。`,
  shiftBy: { second: "秒数", line: "行数" },

  copied: "已复制 YouTube 章节",
  chapteredAudio: "带章节的音频",
  preparing: "正在准备…",
  formats: {
    table: "表格",
    json: "JSON",
    markdown: "Markdown",
    csv: "CSV",
    youtube: "YouTube",
    podcast: "Podcasting 2.0",
    podlove: "Podlove",
    webvtt: "WebVTT",
    ffmetadata: "FFmpeg 元数据",
    cue: "CUE 文件",
    audacity: "Audacity 标签",
    textgrid: "Praat TextGrid",
  },

  keyGroups: { review: "审听", edit: "编辑", listen: "播放", general: "视图与导出" },
  mouseAdvice:
    "在时间轴上拖动标记即可移动（按住 Alt 不吸附），双击添加边界，按住 Ctrl 滚动或双指捏合可缩放。",
  actions: {
    next: "下一处待审",
    previous: "上一处待审",
    playAcross: "试听边界前后",
    accept: "接受",
    reject: "否决或删除",
    acceptAll: "接受全部待确认边界",
    fewer: "减少一个段落",
    more: "增加一个段落",
    add: "在播放位置添加边界",
    earlier: "移到上一个语音起点",
    later: "移到下一个语音起点",
    move: "移到播放位置",
    rename: "重命名段落",
    shift: "平移之后的所有标记",
    undo: "撤销",
    redo: "重做",
    toggle: "播放或暂停",
    back: "后退 5 秒",
    forward: "前进 5 秒",
    farBack: "后退 30 秒",
    farForward: "前进 30 秒",
    previousStory: "上一个段落",
    nextStory: "下一个段落",
    speed: "播放速度",
    zoomIn: "放大",
    zoomOut: "缩小",
    fit: "显示整条录音",
    export: "导出",
    copyYouTube: "复制 YouTube 章节",
    library: "返回录音库",
    help: "键盘快捷键",
  },
};
