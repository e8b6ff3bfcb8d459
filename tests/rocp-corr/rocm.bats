# What ROCm's formats say besides calls and ops, and the quirks of their tables.

load rows

@test "grids are in blocks, whichever way a launch or a table gives them" {
    lines '1:2 7:7 hipLaunchKernel(function_address=0x1, numBlocks={z=2, y=3, x=4}, dimBlocks={z=1, y=8, x=16}) kernel=a(x=1) :1' \
        '3:4 7:7 hipModuleLaunchKernel(f=0x1, gridDimX=5, gridDimY=6, gridDimZ=1, blockDimX=64, blockDimY=1, blockDimZ=1) :2' \
        '5:6 7:7 hipExtModuleLaunchKernel(f=0x1, globalWorkSizeX=513, globalWorkSizeY=2, globalWorkSizeZ=1, localWorkSizeX=256, localWorkSizeY=1, localWorkSizeZ=1) :3' \
        '7:8 7:7 hipLaunchKernel(function_address=0x1, numBlocks={}, dimBlocks={}) kernel=d(x=1, y=1, z=1, x=1, y=1, z=1) :4' \
        '11:12 2:0 k:'{1..4}':7' >trace
    same "$(rows id,grid,block trace)" "$(lines '1|4x3x2|16x8x1' '2|5x6x1|64x1x1' '3|3x2x1|256x1x1' '4||')"
    same "$(rows grid,block "$FIXTURES/kernels-v1.csv" | uniq)" '16|256'
    same "$(rows grid,block "$FIXTURES/dispatches.txt" | uniq)" '16|256'
}

@test "raw text, CSV and rocpd agree on grids, and on every call" {
    need sqlite3
    generate() { "$BUILD/bench/rocp-corr/generate" "$1" 400calls 5; }
    launches() { rows call,start_ns,grid,block "$1" | grep hipLaunchKernel; }
    generate v1-text >text
    generate v3-csv >csv
    generate rocpd-sql | sqlite3 db
    has "$(launches text)" 'x1x1|256x1x1'
    has "$(rows call -s calls text)" __hipPushCallConfiguration
    for other in csv db; do
        same "$(launches $other)" "$(launches text)"
        same "$(rows call,count,total_ns,ops -s calls $other)" "$(rows call,count,total_ns,ops -s calls text)"
    done
    same "$(rows rank,device -s devices db)" '3|2'
}

@test "real grids: in threads in rocpd and JSON, and in either in rpd" {
    need_samples
    cd "$SAMPLES/rocprof"
    has "$(rows op,grid,block v3-71-rocpd.db.xz)" 'kernel|2x128x1|256x1x1' # as its call's arguments say
    has "$(rows call,grid,block rpd-matmul.rpd)" 'hipExtModuleLaunchKernel|7x782x1|256x1x1'
    has "$(rows call,grid,block rpd-matmul.rpd)" 'hipLaunchKernel|1x2x1|128x1x1'
    has "$(rows grid,block v1-2025-dir)" '16x64x16|8x8x8'
    lacks "$(rows call -s calls rpd-matmul.rpd)" writeRows
}

@test "rocpd's views number a GPU as the CSV does" {
    need sqlite3
    sqlite3 x.db "CREATE TABLE kernels (guid, pid, tid, start, [end], name, stack_id, agent_abs_index,
        agent_log_index, queue_id); INSERT INTO kernels VALUES ('g', 5, 5, 10, 20, 'k', 1, 6, 3, 1)"
    same "$(rows device x.db)" 3
}

@test "mangled kernels are demangled, and RCCL's are communication" {
    lines '1:2 2:0 _Z5scalePfi.kd:1:7' '3:4 2:0 _Z21ncclDevKernel_GenericPv:2:7' '5:6 2:0 wrap(ncclComm*):3:7' \
        '7:8 2:0 CopyHostToDevice:4:7' '9:9 2:0 Marker:5:7' >trace
    same "$(rows id,name,class trace)" "$(lines '1|scale(float*, int)|compute' \
        '2|ncclDevKernel_Generic(void*)|comm' '3|wrap(ncclComm*)|compute' '4|CopyHostToDevice|copy' '5|Marker|wait')"
}

@test "names that only look mangled, or that would fill the memory, stay as they are" {
    endless=_Z1f1AIiiE
    for id in {0..9} {A..Z}; do endless+=S_IS${id}_S${id}_E; done
    lines '1:2 2:0 _Z3addIDF16_EvPT_:1:7' '3:4 2:0 _Zebra:2:7' '5:6 2:0 i:3:7' "7:8 2:0 $endless:4:7" >trace
    same "$(rows id,name trace)" "$(lines '1|void add<_Float16>(_Float16*)' '2|_Zebra' '3|i' "4|$endless")"
}

@test "PyTorch's roctx ranges give operators and steps" {
    lines '10 7:7 1:0:"ProfilerStep#4"' '20 7:7 1:0:"aten::mm, op_id = 7"' '40 7:7 2:0:""' '90 7:7 2:0:""' \
        '25:30 7:7 hipLaunchKernel() :1' '50:60 7:8 hipLaunchKernel() :2' '100:110 2:0 k:'{1,2}':7' >trace
    same "$(rows id,range,operator,step --ranges trace)" "$(lines '1|ProfilerStep#4|aten::mm|4' '2|||4')"
}

@test "rocprofv2's imitation of results.csv, whose rows lack two cells" {
    lines Index,KernelName,gpu-id,pid,tid,grd,wgr,sig,obj,DispatchNs,BeginNs,EndNs,CompleteNs '' \
        '1,"a",2,9,9,512,64,0,7000,7300,0' >trace
    same "$(rows dur_ns,call,grid trace)" '300||8'
    echo '2,"b",2,9,9,512,64,0x0,0x7f,8000,8100' >>trace
    run -1 rocp-corr trace
}

@test "a start of 0 was not taken, and times with fractions are rounded" {
    lines Dispatch_ID,GPU_ID,Kernel_Name,Start_Timestamp,End_Timestamp 0,2,a,0,88000000000000 1,2,b,0,0 \
        2,2,c,0,500 3,2,d,52000000000000.6,52000000000100.4 4,2,e,52000000000200.0,52000000000300.0 >trace
    local right=('a||' 'b||' 'c|0|500' 'd|52000000000001|100' 'e|52000000000200|100')
    same "$(rows name,start_ns,dur_ns trace)" "$(lines "${right[@]}")"
    same "$(tr ,. ';,' <trace | rows name,start_ns,dur_ns)" "$(lines "${right[@]}")"
}
