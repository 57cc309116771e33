export const DIGEST = "0629213d65aa1798";
export const PARTS = {
  "delivery-all": () => import("./delivery-all.js"),
  "language-en": () => import("./language-en.js"),
  "expert-news-en-audio": () => import("./expert-news-en-audio.js"),
  "expert-podcasts-en": () => import("./expert-podcasts-en.js"),
  "expert-meetings-ami": () => import("./expert-meetings-ami.js"),
  "expert-meetings-icsi": () => import("./expert-meetings-icsi.js"),
  "language-zh": () => import("./language-zh.js"),
  "expert-news-zh": () => import("./expert-news-zh.js"),
  "expert-reading-zh-audio": () => import("./expert-reading-zh-audio.js"),
  "expert-podcasts-zh": () => import("./expert-podcasts-zh.js"),
  "general-all": () => import("./general-all.js"),
};
