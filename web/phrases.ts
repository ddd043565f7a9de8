// The words of CodeMirror's own panels. It has them in English, and looks others up by those.

import { EditorState, type Extension } from "@codemirror/state";

const CHINESE = {
  "Extra operations: $": "额外运算次数：$",
  Find: "查找",
  Replace: "替换",
  next: "下一个",
  previous: "上一个",
  all: "全部",
  "match case": "区分大小写",
  regexp: "正则表达式",
  "by word": "全字匹配",
  replace: "替换",
  "replace all": "全部替换",
  close: "关闭",
  "current match": "当前匹配",
  "on line": "所在行",
  "replaced $ matches": "已替换 $ 处",
  "replaced match on line $": "已替换第 $ 行的匹配",
  "Go to line": "跳转到行",
  go: "跳转",
  Completions: "补全建议",
  "Control character": "控制字符",
  "Selection deleted": "已删除所选内容",
};

export const phrases = (): Extension => (document.documentElement.lang === "zh" ? EditorState.phrases.of(CHINESE) : []);
