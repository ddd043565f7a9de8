;; Ends in: kept_too_much
;; All of its memory.
(module
  (import "kob" "remember" (func $remember (param i32 i32)))
  (memory (export "memory") 1)
  (func (export "_start")
    (call $remember (i32.const 0) (i32.const 65536))))
