;; Ends in: bad_module
;; A million entries.
(module
  (memory (export "memory") 1)
  (table 1000000 funcref)
  (func (export "_start")
    nop))
