import { hashPair, hashText } from "../hash.ts";
import { isUnspaced } from "../tokens.ts";

/** What a word may do in a title. Every word that is not listed is content. */
export const Role = {
  content: 0,
  /** May begin a title, but not end one. */
  article: 1,
  asking: 2,
  /** The same, and what follows it must not be quoted without it. */
  negation: 3,
  /** Makes a question of a clause, from its start in English and from its end in Chinese. */
  querying: 4,
  /** Joins content, so it belongs only inside. */
  link: 5,
  /** Marks a clause that gives the source or the setting, not the news. */
  framing: 6,
  /** Says little out of its context. */
  vague: 7,
  /** Says nothing, or begins another clause. */
  filler: 8,
} as const;

type Lists = Record<Exclude<keyof typeof Role, "content">, string>;

const ENGLISH: Lists = {
  article: "the a an your",
  asking: "what what's why how",
  querying: "when where which who is are was were has have do does did will would can could should",
  framing: "according meanwhile despite welcome listeners viewers",
  negation: `not no never without don't doesn't didn't isn't aren't wasn't weren't can't cannot won't wouldn't
    shouldn't couldn't haven't hasn't`,
  link: `of in on at to for with from by as into onto over under between about through against after before during
    and or vs versus than be been being had may might must
    its their his her more most less very per within across among until since toward towards around`,
  vague: `i i'm i've i'll i'd me my we we're we've we'll we'd us our you you're you've you'll you'd he he's him she
    she's they they're they've they'll they'd them it it's it'll this that that's that'll these those there there's here
    here's one ones thing things stuff something anything everything nothing someone somebody anyone anybody everyone
    everybody some any all each every both other another such same lot lots bit bunch couple kind kinds sort way much
    many few little really just pretty quite too also even still already always often sometimes ever again only own
    super totally definitely probably maybe exactly get gets got getting go goes going went gone want wants wanted
    think thinks thought know knows mean means say says said saying talk talks talking talked let let's see guess
    doing done having put come comes came next last first guys folks today now up out off down back called able
    whether while else itself yourself myself themselves who's need needs make makes take look try trying use
    good great cool nice awesome interesting question questions asks please thanks thank sure specifically usually generally once`,
  filler: `um uh er erm ah oh eh hmm mm mhm mm-hmm uh-huh huh yeah yep yes yup nope okay ok kay alright right well so
    like but because cause if then though although however anyway anyways actually basically literally obviously
    honestly essentially whatever gonna wanna gotta kinda sorta hey hi hello wow blah`,
};

const CHINESE: Lists = {
  article: "最 新 从 更",
  asking:
    "为什么 为何 如何 怎么 怎样 怎么样 什么 什么样 哪些 哪个 哪里 是否 是不是 有没有 要不要 能不能 会不会",
  querying: "吗",
  framing: `据 根据 据悉 据了解 按照 随着 截至 称 表示 指出 强调 获悉 消息 报道 记者 应 以来 不管 无论 各位 听众 观众 欢迎 收听
    收看 下面 来看 受`,
  negation: "不 没 没有 不是 不要 不能 不会 不再 不用 不太 并不 并非 未 无法 别",
  link: `的 地 得 之 了 着 过 和 与 及 以及 或 或者 还是 跟 同 在 是 有 对 对于 关于 向 给 让 为 以 于 由 到 将 会 能 要 可以
    能够 需要 应该 等 所 而 并 比 通过 作为 成为 进行 已 已经 正在 个 其 各 被 把 当`,
  vague: `我 你 您 他 她 它 我们 你们 他们 她们 它们 咱们 咱 大家 人家 这 那 这个 那个 这些 那些 这种 那种 这样 那样 这么 那么
    这里 那里 这边 那边 这儿 那儿 一个 一些 一种 一下 一点 一样 一直 一定 有点 有些 很多 些 种 也 都 就 还 又 再 才 很 太 挺 蛮 非常
    特别 比较 真的 确实 的确 可能 好像 大概 肯定 觉得 感觉 认为 知道 发现 说 讲 聊 聊聊 想 看 去 来 做 东西 事情 事 事儿 时候 现在
    今天 刚才 刚刚 当时 后来 之前 之后 以后 里面 上面 包括 像 还有 到底 首先 第一 第二 另外 接下来 话题 提到 讲到 说到 聊到 来说
    来讲 样子 什么的 之类 等等 近日 日前 目前 当天 昨天 当地 其中 此外 们 了解 最后 方面 眼下 一块`,
  filler: `嗯 呃 额 啊 呀 哦 噢 哎 唉 诶 哈 哈哈 嘛 吧 呢 啦 呗 哇 对对 是的 好的 就是 就是说 然后 其实 所以 因为 但是 但 可是 不过
    而且 如果 虽然 反正 当然 的话 比如 比如说 基本上 实际上 所谓 甚至 尤其 ok`,
};

/** Every word that has a role, with it. */
export function listedWords(language: string): [word: string, role: number][] {
  const lists = language === "zh" ? [ENGLISH, CHINESE] : language === "en" ? [ENGLISH] : [];
  return lists.flatMap((list) =>
    Object.entries(list).flatMap(([role, words]) =>
      words.split(/\s+/).map((word): [string, number] => [word, Role[role as keyof Lists]]),
    ),
  );
}

/** A word's hash is that of its first token, paired with each later one's in turn. */
export function hashWord(word: string): number {
  const tokens = isUnspaced(word) ? [...word] : word.split("-");
  return tokens.map(hashText).reduce((hash, next) => hashPair(hash, next));
}
