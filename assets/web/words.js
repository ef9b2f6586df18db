// What the page itself says, in English and in Simplified and Traditional Chinese.

const WORDS = {
  loading: ["Loading…", "正在加载…", "正在載入…"],
  otherTab: [
    "This is open in another tab. Close that one, and it will start here.",
    "已在另一个标签页中打开。关闭那一页后，这里会自动开始。",
    "已在另一個分頁中開啟。關閉那一頁後，這裡會自動開始。",
  ],
  noGraphics: [
    "This browser offers neither WebGPU nor WebGL2, and one of them is needed. Turn on hardware acceleration in its settings, or try another browser.",
    "此浏览器既没有 WebGPU 也没有 WebGL2，而游戏需要其中之一。请在浏览器设置中开启硬件加速，或换一个浏览器。",
    "此瀏覽器既沒有 WebGPU 也沒有 WebGL2，而遊戲需要其中之一。請在瀏覽器設定中開啟硬體加速，或換一個瀏覽器。",
  ],
  lostGraphics: ["The browser has taken the picture away.", "浏览器收回了画面。", "瀏覽器收回了畫面。"],
  ended: ["Thank you for playing.", "感谢游玩。", "感謝遊玩。"],
  failed: ["That did not work.", "出错了。", "出錯了。"],
  again: ["Start again", "重新开始", "重新開始"],
  copying: ["Copying into the browser…", "正在复制到浏览器…", "正在複製到瀏覽器…"],
  clickToPick: [
    "Click to open the browser's dialog.",
    "点击页面以打开浏览器的对话框。",
    "點一下頁面以開啟瀏覽器的對話框。",
  ],
  noStore: [
    "This browser keeps no files for this page. Export your saves before you leave.",
    "浏览器不为此页面保存文件。离开前请导出存档。",
    "瀏覽器不為此頁面保存檔案。離開前請匯出存檔。",
  ],
  notStored: [
    "Not stored: the browser's storage is full or refused. What was there is safe. Export your saves before you leave.",
    "未能保存：浏览器存储已满或被拒绝。原有内容完好。离开前请导出存档。",
    "未能保存：瀏覽器儲存空間已滿或遭拒。原有內容完好。離開前請匯出存檔。",
  ],
  copyNotStored: [
    "{}: the browser's storage is full or refused, so it stays only until this page closes.",
    "{}：浏览器存储已满或被拒绝，关闭页面后需要重新添加。",
    "{}：瀏覽器儲存空間已滿或遭拒，關閉頁面後需要重新加入。",
  ],
  tooLarge: [
    "{}: the files in the browser would come to over 1 GiB or 100,000 files. Choose less, or remove some under Settings.",
    "{}：浏览器里的文件将超过 1 GiB 或 10 万个。请少选一些，或在设置中删除一些。",
    "{}：瀏覽器裡的檔案將超過 1 GiB 或 10 萬個。請少選一些，或在設定中刪除一些。",
  ],
  replace: ["Replace the browser's copy of {}?", "要替换浏览器里的 {} 吗？", "要取代瀏覽器裡的 {} 嗎？"],
  empty: ["There is no file in that.", "里面没有文件。", "裡面沒有檔案。"],
  unreadable: ["It could not be read: {}", "无法读取：{}", "無法讀取：{}"],
  noSound: ["There is no sound: {}", "没有声音：{}", "沒有聲音：{}"],
};

const locale = new Intl.Locale(navigator.language.replace(/[@.].*/, "")).maximize();
const column = locale.language !== "zh" ? 0 : locale.script === "Hant" ? 2 : 1;
document.documentElement.lang = ["en", "zh-Hans", "zh-Hant"][column];

/**
 * @param {keyof typeof WORDS} key
 * @param {unknown} [detail] It takes the place of `{}`.
 * @returns {string}
 */
export function say(key, detail) {
  return WORDS[key][column].replace("{}", () => String(detail));
}
