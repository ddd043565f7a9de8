;; Ends in: trap
;; It crashes once it is refused.
(module
  (memory (export "memory") 1)
  (table $table 0 funcref)
  (func (export "_start")
    (loop (br_if 0 (i32.ne (table.grow $table (ref.null func) (i32.const 50000)) (i32.const -1))))
    unreachable))
