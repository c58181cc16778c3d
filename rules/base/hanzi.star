"""Lets word lists in simplified Chinese serve those who write traditional characters."""

# Each traditional character of the lists' words, and then its simplified form.
_PAIRS = """
謝谢 對对 沒没 問问 題题 見见 當当 錯错 許许 過过 確确 認认 執执 這这 麼么 麽么 辦办 樣样 幹干 來来 運运 開开 動动 總总 終终 後后
別别 繼继 續续 個个 給给 幫帮 煩烦 現现 馬马 趕赶 緊紧 儘尽 盡尽 關关 係系 擔担 請请 覺觉 順顺 並并 併并 時时 還还 著着 帶带 為为
測测 檢检 裡里 裏里 審审 備备 臨临 絕绝 暫暂 說说 會会 頭头 險险 刪删 裝装 慮虑 換换 敗败 嗎吗 斷断 額额 擴扩 傳传 碼码 遠远 倉仓
強强 錄录 夾夹 檔档 丟丢 棄弃 滾滚 發发 佈布 線线 鏡镜 應应 經经 讓让 記记 點点 訴诉 聲声 話话 條条 務务 數数 據据
庫库 標标 籤签 簽签 徑径 資资 試试 驗验 號号 囉啰 嘍喽 勞劳 駕驾 須须 無无 們们 從从 將将 與与 實实 僅仅 隻只 祇只 親亲 遲迟
災灾 難难 風风 週周
寫写 讀读 進进 啟启 啓启 於于 報报 誤误 東东 兩两 邊边 剛刚 該该 幾几 誰谁 釋释 顯显 計计 劃划 畫画 複复 復复 離离 級级 妳你
編编 輯辑 賴赖 變变 嚴严 準准 構构 議议 餘余 內内 範范 圍围
"""

def simplified(said):
    if not text.has_han(said):
        return said
    for pair in _PAIRS.split():
        traditional, plain = pair.codepoints()
        said = said.replace(traditional, plain)
    return said
